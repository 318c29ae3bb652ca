// SPDX-License-Identifier: GPL-2.0-only
#include "lib/crowding.h"
#include "lib/platform.h"
#include "lib/sharing.h"

int nr_counters;
bool copies_cpu_wide;

struct group *make_copies(struct group *group, int count, u32 leader_flags)
{
	group->count = 0;
	group->cpu_wide = copies_cpu_wide;
	group_add(group,
		  (struct member)HARDWARE(PERF_COUNT_HW_INSTRUCTIONS, .flags = leader_flags));
	while (group->count < count)
		group_add(group, (struct member)INSTRUCTIONS);
	return group;
}

bool start_copies(int session, int count, u32 leader_flags)
{
	struct group group;

	return allowed(make_copies(&group, count, leader_flags)) &&
	       group_start(&sessions[session], &group);
}

bool count_counters(const struct group *group)
{
	struct group all;

	copies_cpu_wide = group->cpu_wide;
	nr_counters = kernel_probe(make_copies(&all, GROUP_MAX_MEMBERS - 1, 0)).opened;
	/* The watchdog counts cycles, on a counter that instructions may or may not need. */
	if (platform()->watchdog_counts && start_copies(0, nr_counters, 0))
		nr_counters -= !member_is_running(sessions, 0);
	session_close(sessions);
	if (nr_counters < 2)
		skip_case("it needs two counters for instructions");
	return nr_counters >= 2;
}
