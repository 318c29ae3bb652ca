// SPDX-License-Identifier: GPL-2.0-only
/*
 * A task's samples must hold no branch of the task that ran before it, which would leak that task's
 * addresses.
 *
 * Under QEMU, samples need version 10, and only POWER10 and later record branches.
 */
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "lib/base/platform.h"
#include "lib/base/ring.h"
#include "lib/base/settings.h"
#include "lib/powerpc/events.h"
#include "lib/powerpc/running.h"
#include "lib/powerpc/sampler.h"
#include "lib/report.h"
#include "lib/work.h"
#include "model/powerpc/power.h"

/* A call from the same program may skip this many bytes, to the function's local entry point. */
#define LOCAL_ENTRY 8

/* Enough calls to fill the branch history. */
#define CHILD_CALLS 64

/* A third task that runs in between pushes the child's calls out, and hides a leak for that round. */
#define HISTORY_ROUNDS 8

#define USER_ONLY (MEMBER_EXCLUDE_KERNEL | MEMBER_EXCLUDE_HV)

static struct session sampling;

/* Only the child calls this, so a branch to it in our own samples is a leak. */
static __attribute__((noinline)) void child_marker(void)
{
	asm volatile("");
}

static unsigned long address_of_marker(void)
{
#if defined(_CALL_ELF) && _CALL_ELF == 1
	/* In the big-endian ABI, a function pointer leads to a descriptor that has the address. */
	return *(const unsigned long *)child_marker;
#else
	return (unsigned long)child_marker;
#endif
}

static bool is_call_to_marker(const struct perf_branch_entry *branch)
{
	return branch->to >= address_of_marker() && branch->to <= address_of_marker() + LOCAL_ENTRY;
}

/* Fills the CPU's history with calls. Per task, the child needs an event of its own for that. */
static _Noreturn void run_child(const struct group *group)
{
	if (group->cpu_wide || sampler_start(&sampling, group))
		for (int i = 0; i < CHILD_CALLS; i++)
			child_marker();
	_exit(EXIT_SUCCESS);
}

/*
 * A CPU has one history buffer, so the driver must clear it between tasks. A child fills it and
 * exits, and our next sample must hold none of the child's calls.
 */
static void check_history_is_private(const void *cpu_wide)
{
	const struct group group = {
		.count = 1,
		.cpu_wide = *(const bool *)cpu_wide,
		.members = { RAW(PMC5_INSTRUCTIONS, .flags = MEMBER_PINNED | USER_ONLY,
				 .branch_filter = PERF_SAMPLE_BRANCH_ANY_CALL) },
	};
	struct branch_stack branches;
	struct registers registers;
	pid_t child;

	if (!group_permitted(&group))
		return;
	if (group.cpu_wide && !sampler_start(&sampling, &group))
		return;

	child = fork();
	if (!child)
		run_child(&group);
	waitpid(child, NULL, 0);

	if (!group.cpu_wide && !sampler_start(&sampling, &group))
		goto out;

	/* Get to the next sample without calls of our own, which would push the child's out. */
	ring_discard(sampling.ring);
	run_instructions(2ULL * SAMPLER_PERIOD);
	if (!sampler_next(&sampling, &registers, &branches))
		goto out;
	for (u64 i = 0; i < branches.nr; i++)
		if (is_call_to_marker(&branches.entries[i]))
			fail_case(&group, "a sample has a call that another task made");
out:
	session_close(&sampling);
}

static void run_history_case(bool cpu_wide)
{
	for (int round = 0; round < HISTORY_ROUNDS; round++)
		run_case_with_retry(check_history_is_private, &cpu_wide);
	report_case(text_add(TEXT(96), "a task's samples have no branch of the task before it (%s)",
			     scope_name(cpu_wide)));
}

int main(void)
{
	const struct pmu *pmu = schedule_setup();

	require_branch_samples(pmu);
	if (settings()->qemu_version && !first_pmu_in(ON_POWER10, platform()->pmus))
		skip_cases("QEMU records branches only from POWER10 on");
	report_start(pmu->family, 2);

	/*
	 * A CPU-wide event depends on the driver's callback at a context switch. Its case is first,
	 * since a driver that miscounts that callback's users may have it on by accident later.
	 */
	run_history_case(true);
	run_history_case(false);
	report_finish();
}
