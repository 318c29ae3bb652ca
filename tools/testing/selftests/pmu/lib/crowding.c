// SPDX-License-Identifier: GPL-2.0-only
/* This file makes the groups with which a scenario fills the core PMU. */
#include "lib/crowding.h"
#include "lib/watchdog.h"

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

	make_copies(&group, count, leader_flags);
	return group_permitted(&group) && group_start(&sessions[session], &group);
}

/* For a driver that checks no group: returns how many of the copies get a counter when pinned. */
static int count_by_running(struct group *copies)
{
	struct session session = {};
	struct reading reading;
	int count;

	for (count = 0; count < GROUP_MAX_MEMBERS - 1; count++) {
		make_copies(copies, count + 1, MEMBER_PINNED);
		if (session_ask(&session, copies).error)
			break;
		member_enable(&session, 0, true);
		if (!member_read(&session, 0, &reading))
			break;
		session_close(&session);
	}
	session_close(&session);
	return count;
}

bool count_counters(const struct group *group)
{
	struct group all;

	copies_cpu_wide = group->cpu_wide;
	/* The last place is left for the watchdog's event, which make_room_for_watchdog() adds. */
	make_copies(&all, GROUP_MAX_MEMBERS - 1, 0);
	all.count = kernel_probe(&all).opened;
	if (all.count == GROUP_MAX_MEMBERS - 1)
		all.count = count_by_running(&all);
	make_room_for_watchdog(&all);
	nr_counters = all.count;
	if (nr_counters < 2) {
		skip_case("it needs two counters for instructions");
		return false;
	}
	return true;
}
