// SPDX-License-Identifier: GPL-2.0-only
/* This file does work whose code, caller, stack and pages are known. */
#include <err.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "lib/traced_work.h"
#include "lib/work.h"

/* The linker marks both ends of a section that has such a name. */
extern const char __start_traced_code[], __stop_traced_code[];

/* Keeps the compiler from dropping what only a sample reads. */
#define USE(value) ({ asm volatile("" : : "r"(value) : "memory"); })

/* Asking for the frame's address makes the compiler keep the frame pointer that a callchain follows. */
#define KEEP_FRAME_POINTER() USE(__builtin_frame_address(0))

/* On RISC-V, a function that calls no other has a shorter frame, which ends the kernel's walk. */
#ifdef __riscv
#define KEEP_WHOLE_FRAME() ({ asm volatile("" : : : "ra"); })
#else
#define KEEP_WHOLE_FRAME() ((void)0)
#endif

/* For QEMU's sake this starts a page, and is not unrolled; see run_instructions(). */
static __attribute__((section("traced_code"), aligned(4096), noinline)) void work(const char *pages,
										  size_t page_size)
{
	KEEP_FRAME_POINTER();
	KEEP_WHOLE_FRAME();
	for (size_t i = 0; i < UNIT_FAULTS; i++)
		USE(pages[i * page_size]);
#pragma GCC unroll 1
	for (u64 done = 0; done < TRACED_INSTRUCTION_UNITS * UNIT_INSTRUCTIONS; done += 256)
		asm volatile(".rept 256\nnop\n.endr");
}

static __attribute__((noinline)) void call_work(struct work_trace *trace, const char *pages)
{
	u64 word = WORD_ON_STACK;

	KEEP_FRAME_POINTER();
	USE(&word);
	trace->stack = (unsigned long)&word;
	trace->return_address = (unsigned long)__builtin_return_address(0);
	work(pages, getpagesize());
	/* Otherwise the call would become a jump, which leaves no frame. */
	USE(&word);
}

void do_traced_work(struct work_trace *trace)
{
	size_t size = UNIT_FAULTS * getpagesize();
	char *pages = mmap(NULL, size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	if (pages == MAP_FAILED)
		err(EXIT_FAILURE, "cannot map memory");
	trace->code_start = (unsigned long)__start_traced_code;
	trace->code_end = (unsigned long)__stop_traced_code;
	trace->pages_start = (unsigned long)pages;
	trace->pages_end = trace->pages_start + size;
	call_work(trace, pages);
	munmap(pages, size);
}
