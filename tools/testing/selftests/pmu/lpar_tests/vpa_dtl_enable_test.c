// SPDX-License-Identifier: GPL-2.0-only
/* perf enables an event again after each pause, as with "perf record --control". */
#include "lib/crash_case.h"
#include "model/powerpc/platform_pmus.h"

static void enable_twice(struct group *group)
{
	if (!group_start(sessions, group))
		return;
	member_enable(sessions, 0, false);
	member_enable(sessions, 0, true);
	group_runs(sessions);
}

int main(void)
{
	run_crash_case((struct member){ .config = VPA_DTL_ALL, .period = VPA_DTL_PERIOD },
		       enable_twice);
}
