// SPDX-License-Identifier: GPL-2.0-only
/*
 * The dispatch trace log belongs to a CPU. The core refuses a per-task event of such a PMU, but only
 * after the driver has seen it, with -1 for its CPU. "perf record" without -a opens one.
 *
 * Only the oops shows the defect. Where the stray write hits mapped memory, this says XPASS.
 */
#include "lib/crash_case.h"
#include "model/powerpc/platform_pmus.h"

static void open_per_task(struct group *group)
{
	if (!group_open(sessions, group))
		return;
	session_close(sessions);
	group->cpu_wide = false;
	expect_errno(group, "opening it", kernel_verdict(group).error, EINVAL);
}

int main(void)
{
	run_crash_case((struct member){ .config = VPA_DTL_ALL, .period = VPA_DTL_PERIOD },
		       open_per_task);
}
