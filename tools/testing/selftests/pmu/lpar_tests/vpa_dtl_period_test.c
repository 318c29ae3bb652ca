// SPDX-License-Identifier: GPL-2.0-only
/* For PERF_EVENT_IOC_PERIOD, the core stops a running event and starts it again. */
#include "lib/crash_case.h"
#include "model/powerpc/platform_pmus.h"

static void change_period(struct group *group)
{
	const u64 period = 2 * VPA_DTL_PERIOD;

	if (group_start(sessions, group) &&
	    member_ioctl(sessions, 0, PERF_EVENT_IOC_PERIOD, (unsigned long)&period))
		group_runs(sessions);
}

int main(void)
{
	run_crash_case((struct member){ .config = VPA_DTL_ALL, .period = VPA_DTL_PERIOD },
		       change_period);
}
