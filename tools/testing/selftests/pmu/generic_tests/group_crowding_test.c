// SPDX-License-Identifier: GPL-2.0-only
/*
 * This checks what happens when groups together want more counters than the PMU has. Pinned groups
 * go before flexible ones, and a CPU's groups before a task's. A flexible group that finds no room
 * waits, and a pinned one goes to the error state. Either way it must count nothing, and leave no
 * counter taken.
 *
 * The test fills the PMU with copies of the instructions event, so it needs no description of the
 * PMU. With a bug here, a pinned event would lose counts to a flexible one, or a failed attempt to
 * schedule a group would keep later groups off the PMU.
 */
#include "lib/base/platform.h"
#include "lib/counting.h"
#include "lib/crowding.h"
#include "lib/read_format.h"
#include "lib/sharing.h"

/* The leader flags of a group that is neither pinned nor exclusive. */
#define FLEXIBLE 0

/* The set of all members of a group of this size. */
#define ALL_OF(size) (BIT(size) - 1)

/* Limits how many splits move_loses_nothing() tries on a PMU with many counters. */
#define MOST_LEAVING 3

/* Indexes into sessions[], for the group that is on the PMU first and for those that follow. */
enum {
	HOLDER,
	RIVAL,
	LATECOMER,
};

static struct session *const holder = &sessions[HOLDER];
static struct session *const rival = &sessions[RIVAL];
static struct session *const latecomer = &sessions[LATECOMER];

/* Groups of N-1 events and of one event fill the PMU exactly, so they must run at the same time. */
static bool small_groups_run_together(struct group *group)
{
	if (!count_counters(group))
		return false;
	if (!start_copies(HOLDER, nr_counters - 1, FLEXIBLE))
		return false;
	if (!start_copies(RIVAL, 1, FLEXIBLE))
		return false;
	return run_together(holder, rival);
}

/*
 * A CPU's exclusive group keeps a task's hardware events off the PMU, though there are free
 * counters. It stays exclusive after it has lost its sibling.
 */
static bool exclusive_keeps_out_other_scope(struct group *group)
{
	const struct group mixed = { .count = 2, .members = { PAGE_FAULTS, INSTRUCTIONS } };
	const struct group software = { .count = 1, .members = { PAGE_FAULTS } };

	if (platform()->watchdog_counts) {
		skip_case("the NMI watchdog keeps a CPU's exclusive group off the PMU");
		return false;
	}
	if (!count_counters(group))
		return false;
	if (!start_copies(HOLDER, 2, MEMBER_PINNED | MEMBER_EXCLUSIVE))
		return false;
	member_enable(holder, 1, false);
	member_close(holder, 1);
	holder->open.count = 1;

	/* A software leader does not get a hardware sibling past it. */
	copies_cpu_wide = false;
	if (!group_start(rival, &mixed))
		return false;
	if (!starves(holder, rival))
		return false;

	/* Nor does a lone hardware event get on. */
	if (!start_copies(RIVAL, 1, FLEXIBLE))
		return false;
	if (!starves(holder, rival))
		return false;

	/* Software events need no PMU, so they count. */
	if (!group_start(latecomer, &software))
		return false;
	if (!only_counting(latecomer, LEADER, "beside an exclusive group"))
		return false;

	session_close(holder);
	return group_runs(rival);
}

/* Starts full groups in rising order of priority. Each must push the one before it off the PMU. */
static bool priorities_hold(struct group *group)
{
	static const struct {
		bool cpu_wide;
		u32 flags;
	} rising[] = {
		{ .cpu_wide = false, .flags = FLEXIBLE },
		{ .cpu_wide = true, .flags = FLEXIBLE },
		{ .cpu_wide = false, .flags = MEMBER_PINNED },
		{ .cpu_wide = true, .flags = MEMBER_PINNED },
	};

	if (!count_counters(group))
		return false;
	for (int i = 0; i < (int)ARRAY_SIZE(rising); i++) {
		bool pushed_off;

		copies_cpu_wide = rising[i].cpu_wide;
		if (!start_copies(i, nr_counters, rising[i].flags))
			return false;
		if (i == 0)
			continue;

		/* A pinned loser goes to the error state, and a flexible one just waits. */
		if (rising[i - 1].flags & MEMBER_PINNED)
			pushed_off = forces_error_state(&sessions[i], &sessions[i - 1]);
		else
			pushed_off = starves(&sessions[i], &sessions[i - 1]);
		if (!pushed_off)
			return false;
	}
	return true;
}

/* A pinned group leaves the error state only if it is enabled again, at a time when it fits. */
static bool error_state_ends(struct group *group)
{
	struct reading reading;

	if (!count_counters(group))
		return false;
	if (!start_copies(HOLDER, nr_counters, MEMBER_PINNED))
		return false;
	if (!start_copies(RIVAL, 2, MEMBER_PINNED))
		return false;
	if (!forces_error_state(holder, rival))
		return false;

	/* Enabling it is not enough while the PMU is full. */
	member_enable(rival, 0, true);
	if (!forces_error_state(holder, rival))
		return false;

	/* Nor is a free PMU enough. */
	session_close(holder);
	do_work(1);
	if (member_read(rival, 0, &reading))
		return fail_case_at_once(&rival->open, "it left the error state by itself");

	member_enable(rival, 0, true);
	return only_counting(rival, LEADER | SECOND, "enabled again after an error");
}

/*
 * One counter is free, and a group needs two. Its first members find room and its last does not, so
 * the kernel has to take them all off again. None may count, not even the software members, and the
 * counter must still be free afterwards.
 */
static bool failed_group_leaves_nothing(struct group *group)
{
	struct group_reading reading;
	struct group waiting;
	int error;

	if (!count_counters(group))
		return false;
	if (!start_copies(HOLDER, nr_counters - 1, MEMBER_PINNED))
		return false;

	/* Software and hardware members alternate. */
	make_copies(&waiting, 4, FLEXIBLE);
	waiting.members[0] = (struct member)PAGE_FAULTS;
	waiting.members[2] = (struct member)PAGE_FAULTS;
	rival->adjust = read_whole_group;
	if (!group_start(rival, &waiting))
		return false;
	do_work(2);
	error = group_read(rival, waiting.count - 1, FORMAT_WHOLE_GROUP, &reading);
	if (!expect_errno(&waiting, "a read", error, 0))
		return false;
	if (reading.members[1].count && is_known_bug(&waiting, COUNTS_WITHOUT_ROOM))
		return false;
	for (int i = 0; i < waiting.count; i++)
		if (reading.members[i].count || reading.time_running || !reading.time_enabled)
			return fail_case_at_once(
				&waiting,
				"without room, member %d counted %llu, in %llu of %llu ns", i + 1,
				reading.members[i].count, reading.time_running,
				reading.time_enabled);

	if (platform()->no_second_copy) {
		skip_case(platform()->no_second_copy);
		return false;
	}
	if (!only_counting(holder, ALL_OF(nr_counters - 1), "beside a group without room"))
		return false;
	if (!start_copies(LATECOMER, 1, MEMBER_PINNED))
		return false;
	if (!only_counting(latecomer, LEADER, "on the last counter"))
		return false;

	session_close(holder);
	session_close(rival);
	session_close(latecomer);
	if (!start_copies(HOLDER, nr_counters, FLEXIBLE))
		return false;
	return only_counting(holder, ALL_OF(nr_counters), "after all have closed");
}

/* A flexible group gains only time_enabled while it waits, and runs once there is room. */
static bool waiting_group_gets_its_turn(struct group *group)
{
	struct reading reading;

	if (!count_counters(group))
		return false;
	if (!start_copies(HOLDER, nr_counters, MEMBER_PINNED))
		return false;
	if (!start_copies(RIVAL, nr_counters, FLEXIBLE))
		return false;
	if (!starves(holder, rival))
		return false;
	member_read(rival, 1, &reading);
	if (reading.count || reading.time_running || !reading.time_enabled)
		return fail_case_at_once(&rival->open,
					 "without room, member 2 counted %llu, in %llu of %llu ns",
					 reading.count, reading.time_running, reading.time_enabled);

	member_enable(holder, 0, false);
	return group_runs(rival);
}

/*
 * A program that reads its counters without the kernel scales them by the times in the mapped page.
 * So the kernel must update that page even for a group that has never run. Beside an exclusive
 * group it is not even offered to the driver, which might update the page as a side effect.
 */
static bool waiting_shows_in_page(struct group *group)
{
	u32 exclusive = platform()->watchdog_counts ? 0 : MEMBER_EXCLUSIVE;
	double until;

	if (!count_counters(group))
		return false;
	if (!start_copies(HOLDER, nr_counters, MEMBER_PINNED | exclusive))
		return false;
	if (!group_open(rival, make_copies(group, 2, FLEXIBLE)))
		return false;
	if (!member_map(rival, 0))
		return false;
	member_enable(rival, 0, true);

	until = poll_deadline();
	while (!rival->ring->time_enabled)
		if (!keep_waiting(until))
			return fail_case(group,
					 "as it waits, its leader's mapped page shows no time");
	return true;
}

/*
 * Two pinned groups fill the PMU. The first, of @leaving events, closes, and a new group takes its
 * place. The second stays on the PMU, though the driver may move it to other counters, and must
 * count all the work.
 */
static bool stays_as_group_is_replaced(int leaving)
{
	int staying = nr_counters - leaving;
	struct snapshot before;

	if (!start_copies(HOLDER, leaving, MEMBER_PINNED))
		return false;
	if (!start_copies(RIVAL, staying, MEMBER_PINNED))
		return false;
	if (!take_snapshot(&before, rival, "at first"))
		return false;

	do_work(1);
	session_close(holder);
	do_work(1);
	if (!start_copies(HOLDER, leaving, FLEXIBLE))
		return false;
	do_work(1);

	if (!counted_since(&before, ALL_OF(staying), 3, "after one group left and another came"))
		return false;
	return only_counting(holder, ALL_OF(leaving), "on the counters that came free");
}

static bool move_loses_nothing(struct group *group)
{
	if (!count_counters(group))
		return false;
	for (int leaving = 1; leaving < nr_counters && leaving <= MOST_LEAVING; leaving++) {
		if (!stays_as_group_is_replaced(leaving))
			return false;
		session_close(holder);
		session_close(rival);
	}
	return true;
}

static const struct scenario scenarios[] = {
	{ "groups that fit run together", small_groups_run_together, HARDWARE_ONLY },
	{ "an exclusive group on a CPU keeps out a task's hardware events, but not its software ones",
	  exclusive_keeps_out_other_scope, HARDWARE_ONLY | CPU_WIDE },
	{ "pinned groups come first, and a CPU's before a task's", priorities_hold,
	  HARDWARE_ONLY | CPU_WIDE },
	{ "a pinned group stays in the error state until it is enabled", error_state_ends,
	  HARDWARE_ONLY | COPIES_COUNT },
	{ "a group that finds no room leaves nothing behind", failed_group_leaves_nothing,
	  HARDWARE_ONLY },
	{ "a waiting group runs once its rival stops", waiting_group_gets_its_turn, HARDWARE_ONLY },
	{ "a waiting group's mapped page shows how long it has waited", waiting_shows_in_page,
	  HARDWARE_ONLY },
	{ "no count is lost as the counters are dealt out again", move_loses_nothing,
	  HARDWARE_ONLY | COPIES_COUNT },
};

SCENARIOS_MAIN(scenarios)
