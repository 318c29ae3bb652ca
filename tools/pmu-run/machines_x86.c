// SPDX-License-Identifier: GPL-2.0-only
/* Emulated x86 machines. One 32-bit kernel serves them all, and picks its driver by CPUID. */
#include <string.h>

#include "model/x86/x86.h"
#include "pmu-run/machines.h"

/* Offsets in the header of the x86 boot protocol. */
#define SETUP_SECTORS 0x1f1
#define SYSTEM_PARAGRAPHS 0x1f4
#define SIGNATURE 0x202

static const char *image_fault(const u8 *image, size_t size)
{
	u64 paragraphs = 0;

	if (size < SIGNATURE + 4 || memcmp(image + SIGNATURE, "HdrS", 4) != 0)
		return "it has no x86 boot header; use arch/x86/boot/bzImage";
	for (int i = 3; i >= 0; i--)
		paragraphs = paragraphs << 8 | image[SYSTEM_PARAGRAPHS + i];
	/* The last paragraph need not be whole. */
	if ((image[SETUP_SECTORS] + 1) * 512 + paragraphs * 16 >= size + 16)
		return "it is truncated";
	return NULL;
}

static const struct arch i686 = {
	.name = "i686",
	.sources = WORDS("arch/x86/*"),
	.image_fault = image_fault,
	.qemu = "qemu-system-x86_64",
	.qemu_variable = "QEMU_X86",
	/*
	 * With -icount the TSC and the timers follow the guest's instructions, so a busy host
	 * cannot spoil the kernel's calibration or ours. The MP table lists one CPU of each socket,
	 * so each CPU gets its own.
	 */
	.qemu_options = WORDS("-M", "pc", "-icount", "shift=5,sleep=off", "-smp", "cores=1",
			      "-serial", "chardev:console", "-serial", "chardev:results"),
	.megabytes = 256,
	/* The CPUs share one TSC. Linux would doubt that of AMD sockets, and keep time in ticks. */
	.command_line = "console=ttyS0 tsc=reliable",
	.channel = "/dev/ttyS1",
};

#define INTEL "qemu64,vendor=GenuineIntel,"
/* QEMU does not emulate the six counters, and advertises them only when forced. */
#define AMD "qemu64,vendor=AuthenticAMD,+perfctr-core,x-force-features=on,"

#define DRIVER(files) \
	WORDS("arch/x86/events/" files, "arch/x86/events/core.c", "arch/x86/*/perf_event.h")

const struct machine x86_machines[] = {
	{
		.name = "x86-p5",
		.arch = &i686,
		.pmu = &pentium_pmu,
		.folders = "generic_tests x86_tests",
		/* Debian's C library uses CMOV. */
		.cpu = "pentium,vendor=GenuineIntel,+cmov",
	},
	{
		.name = "x86-p6",
		.arch = &i686,
		.pmu = &p6_pmu,
		.folders = "generic_tests x86_tests sweep_tests",
		.cpu = INTEL "family=6,model=8",
		.sources = DRIVER("intel/p6.c"),
		.is_fallback = true,
	},
	{
		.name = "x86-knc",
		.arch = &i686,
		.pmu = &knc_pmu,
		.folders = "generic_tests x86_tests sweep_tests",
		.cpu = INTEL "family=11,model=1",
		.sources = DRIVER("intel/knc.c"),
	},
	{
		.name = "x86-zen",
		.arch = &i686,
		.pmu = &zen_pmu,
		.folders = "generic_tests x86_tests",
		.cpu = AMD "family=23,model=1,+rdtscp",
		.sources = DRIVER("amd/core.c"),
	},
	{
		.name = "x86-fam15h",
		.arch = &i686,
		.pmu = &fam15h_pmu,
		.folders = "generic_tests x86_tests",
		.cpu = AMD "family=21,model=2,+rdtscp",
		.sources = DRIVER("amd/core.c"),
	},
	{},
};
