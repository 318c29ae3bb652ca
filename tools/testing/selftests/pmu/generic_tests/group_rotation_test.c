// SPDX-License-Identifier: GPL-2.0-only
/*
 * When flexible groups do not fit on the PMU together, the kernel multiplexes them: a timer rotates
 * them, so that each gets a turn. This checks that every group does get turns, that its members run
 * together, and that between them the groups count all the work exactly once. It also checks
 * rotation beside pinned and exclusive groups and in a child task, and that the timer stops.
 *
 * The test fills the PMU with copies of the instructions event, so it needs no description of the
 * PMU. With a bug here, perf stat would show "not counted" for some events, or scale their counts
 * by wrong times.
 */
#include <stdio.h>
#include <unistd.h>

#include "lib/base/platform.h"
#include "lib/counting.h"
#include "lib/crowding.h"
#include "lib/sharing.h"

/* The leader flags of a group that is neither pinned nor exclusive. */
#define FLEXIBLE 0

/* A turn lasts one tick by default, so this is longer than a turn even at 100 Hz. */
#define TURN_US 11000

/* More than two turns, which lets the timer of an earlier rotation run out. */
#define SETTLE_US 25000

/* Seconds added to the usual deadline, as these cases wait for several turns. */
#define EXTRA_WAIT 0.1

/* A group must come back after it has been rotated out, so one turn is not enough. */
#define TURNS_EACH 2

#define NR_ROTATING 3

/* A sibling's time_running may differ from its leader's by one part in this many. */
#define TIME_TOLERANCE 16

/* /proc/timer_list leaves out a timer that fires during the read, so we read it this often. */
#define TIMER_LIST_READS 10

/* Room for the names of the timers' functions. */
#define TIMER_NAMES_SIZE 1024

/* What we have seen of one group's turns. */
struct turns {
	int count;
	bool in_turn;
	u64 ran, waited; /* in ns, at the last read */
};

/*
 * Reads the group's times, and counts a new turn if it has run again after a wait. On a slow kernel
 * every group may run between two reads, so time_running alone does not show a new turn.
 */
static void watch_turns(struct turns *turns, const struct session *session)
{
	struct reading reading;
	u64 waited;

	member_read(session, 0, &reading);
	waited = reading.time_enabled - reading.time_running;
	if (!turns->in_turn && reading.time_running > turns->ran) {
		turns->in_turn = true;
		turns->count++;
	} else if (waited > turns->waited) {
		turns->in_turn = false;
	}
	turns->ran = reading.time_running;
	turns->waited = waited;
}

/*
 * Works until the groups in sessions @first to @last have each had TURNS_EACH turns. Returns how
 * many units of work that took, or 0 after a failure.
 */
static int work_through_turns(int first, int last)
{
	struct turns turns[NR_SESSIONS] = {};
	double until = poll_deadline();
	int waiting = first; /* the first group that still needs a turn */
	int units = 0;

	for (;;) {
		do_work(1);
		units++;
		for (int i = first; i <= last; i++)
			watch_turns(&turns[i], &sessions[i]);
		while (waiting <= last && turns[waiting].count >= TURNS_EACH)
			waiting++;
		if (waiting > last)
			return units;
		if (!still_in_time(until + EXTRA_WAIT))
			break;
	}
	fail_case(&sessions[waiting].open, "group %d of %d had %d turns in %d units of work",
		  waiting + 1, last + 1, turns[waiting].count, units);
	return 0;
}

/*
 * Disables a group that has been multiplexed, and reads it. Each member must have waited for some
 * of the time, and must have run for about as long as its leader.
 */
static bool stop_and_read(int session, struct snapshot *now)
{
	const struct group *group = &sessions[session].open;

	member_enable(&sessions[session], 0, false);
	if (!take_snapshot(now, &sessions[session], "after some turns"))
		return false;
	for (int i = 0; i < group->count; i++) {
		const struct reading *member = &now->readings[i];
		const struct reading *leader = &now->readings[0];
		u64 tolerance = leader->time_running / TIME_TOLERANCE;

		if (member->time_running >= member->time_enabled ||
		    member->time_running > leader->time_running + tolerance ||
		    member->time_running < leader->time_running - tolerance)
			return fail_case_if_repeated(
				group, "member %d ran for %llu of %llu ns, and its leader for %llu",
				i + 1, member->time_running, member->time_enabled,
				leader->time_running);
	}
	return true;
}

/*
 * Starts three groups of @size events, in the sessions from @first on, of which only one fits at a
 * time. One of them is always on the PMU, so their counts must add up to the work that was done.
 */
static bool rotate(int first, int size)
{
	const struct group *group = &sessions[first].open;
	int last = first + NR_ROTATING - 1;
	u64 sums[GROUP_MAX_MEMBERS] = {};
	struct snapshot now;
	int units;

	for (int i = first; i <= last; i++)
		if (!start_copies(i, size, FLEXIBLE))
			return false;
	units = work_through_turns(first, last);
	if (!units)
		return false;

	for (int i = first; i <= last; i++) {
		if (!stop_and_read(i, &now))
			return false;
		for (int member = 0; member < size; member++)
			sums[member] += now.readings[member].count;
	}
	if (platform()->no_counts)
		return true;

	for (int member = 0; member < size; member++) {
		/*
		 * Another user of the PMU may have had turns too. count_fits() would fail a low
		 * count at once, so check for that first, with a failure that is tried again.
		 */
		if (sums[member] < units * UNIT_INSTRUCTIONS)
			return fail_case(
				group,
				"member %d of three such groups counted %llu of %llu instructions",
				member + 1, sums[member], units * UNIT_INSTRUCTIONS);
		if (!count_fits(group, member, sums[member], units, "in three such groups"))
			return false;
	}
	return true;
}

static bool three_rotate(struct group *group)
{
	if (!count_counters(group))
		return false;
	return rotate(0, nr_counters);
}

/* A pinned event keeps its counter throughout, while three groups rotate on the others. */
static bool pinned_sits_out_rotation(struct group *group)
{
	enum {
		PINNED,
		FIRST_ROTATING
	};
	struct session *pinned = &sessions[PINNED];
	struct snapshot last;

	if (!count_counters(group))
		return false;
	if (!start_copies(PINNED, 1, MEMBER_PINNED))
		return false;
	if (!rotate(FIRST_ROTATING, nr_counters - 1))
		return false;
	if (!only_counting(pinned, LEADER, "after the turns"))
		return false;
	if (!take_snapshot(&last, pinned, "at last"))
		return false;
	if (last.readings[0].time_running != last.readings[0].time_enabled)
		return fail_case(&pinned->open, "though pinned, it did not run throughout");
	return true;
}

/*
 * A pinned event keeps a full group off the PMU for good. A small group behind that one must still
 * get to run. Before commit 7fa343b7fdc4, the kernel never rotated past the full group.
 */
static bool blocked_group_lets_others_by(struct group *group)
{
	enum {
		PINNED,
		FULL,
		SMALL
	};

	if (!count_counters(group))
		return false;
	if (!start_copies(PINNED, 1, MEMBER_PINNED))
		return false;
	if (!start_copies(FULL, nr_counters, FLEXIBLE))
		return false;
	if (!start_copies(SMALL, 1, FLEXIBLE))
		return false;
	if (!group_runs(&sessions[SMALL]))
		return false;
	return starves(&sessions[PINNED], &sessions[FULL]);
}

/* The same, with a task's three groups all bound to one CPU. */
static bool bound_group_lets_others_by(struct group *group)
{
	for (int i = 0; i < 3; i++)
		sessions[i].on_one_cpu = true;
	return blocked_group_lets_others_by(group);
}

/*
 * The kernel keeps a task's groups that are bound to a CPU apart from its others. If it rotated only
 * the others, the first bound group would keep the PMU.
 */
static bool bound_groups_rotate_beside_free_one(struct group *group)
{
	enum {
		FREE,
		FIRST_BOUND,
		SECOND_BOUND
	};

	if (!count_counters(group))
		return false;
	if (!start_copies(FREE, 1, FLEXIBLE))
		return false;
	for (int i = FIRST_BOUND; i <= SECOND_BOUND; i++) {
		sessions[i].on_one_cpu = true;
		if (!start_copies(i, nr_counters, FLEXIBLE))
			return false;
	}
	return work_through_turns(FIRST_BOUND, SECOND_BOUND) > 0;
}

/*
 * Two CPU-wide groups rotate. A task's group fits beside the small one, and the kernel must take it
 * off the PMU whenever it is the turn of the full one.
 */
static bool cpu_rotates_above_task(struct group *group)
{
	enum {
		SMALL,
		FULL,
		OF_TASK
	};

	if (!count_counters(group))
		return false;
	if (!start_copies(SMALL, 1, FLEXIBLE))
		return false;
	if (!start_copies(FULL, nr_counters, FLEXIBLE))
		return false;
	copies_cpu_wide = false;
	if (!start_copies(OF_TASK, 1, FLEXIBLE))
		return false;
	return work_through_turns(SMALL, FULL) > 0;
}

/*
 * An exclusive group and its peer would fit together, but must be multiplexed. Before commit
 * 2714c3962f30, they never were.
 */
static bool exclusive_takes_turns(struct group *group)
{
	enum {
		EXCLUSIVE,
		PEER
	};

	if (!count_counters(group))
		return false;
	/* A timer that is left from an earlier case would rotate them, and so hide the bug. */
	usleep(SETTLE_US);
	if (!start_copies(EXCLUSIVE, 1, MEMBER_EXCLUSIVE))
		return false;
	if (!start_copies(PEER, 1, FLEXIBLE))
		return false;
	if (!are_multiplexed(&sessions[EXCLUSIVE], &sessions[PEER]))
		return false;
	return work_through_turns(EXCLUSIVE, PEER) > 0;
}

static bool start_inherited_on_worker(struct session *session, struct group *group)
{
	group_set_flags(group, MEMBER_INHERIT);
	session->task = worker.id;
	return group_start(session, group);
}

/* Has the worker's child work until the group has run some more. @turn is for the message. */
static bool runs_in_child(const struct session *session, int turn)
{
	struct reading before, now;
	double until;

	/* The second member is a hardware event in both groups. */
	member_read(session, 1, &before);
	until = poll_deadline();
	do {
		worker_work(&worker, 4);
		member_read(session, 1, &now);
		if (!still_in_time(until + EXTRA_WAIT))
			return fail_case(&session->open,
					 "in a child, it did not get turn %d of two groups",
					 turn + 1);
	} while (now.time_running == before.time_running);
	return true;
}

/*
 * A child inherits two full groups, one of them with a software leader. Only the child works, so
 * any time that they gain comes from its copies. Before commit 4b9ce6719606, the copy with the
 * software leader was scheduled as a software group.
 */
static bool child_rotates(struct group *group)
{
	enum {
		SOFTWARE_LED,
		HARDWARE_LED,
		NOT_INHERITED
	};
	const struct group software = { .count = 1, .members = { PAGE_FAULTS } };
	struct group full;

	if (!count_counters(group))
		return false;
	worker_start(&worker, WORKER_PROCESS);

	make_copies(&full, 1 + nr_counters, FLEXIBLE);
	full.members[0] = (struct member)PAGE_FAULTS;
	if (!start_inherited_on_worker(&sessions[SOFTWARE_LED], &full))
		return false;
	make_copies(&full, nr_counters, FLEXIBLE);
	if (!start_inherited_on_worker(&sessions[HARDWARE_LED], &full))
		return false;

	/* An event that is not inherited keeps the kernel from swapping the two tasks' contexts. */
	sessions[NOT_INHERITED].task = worker.id;
	if (!group_open(&sessions[NOT_INHERITED], &software))
		return false;
	worker_fork(&worker);

	blame_failures_on(&perf_child_group_split);
	for (int turn = 0; turn < 2 * TURNS_EACH; turn++) {
		int next = turn % 2 ? HARDWARE_LED : SOFTWARE_LED;

		if (!runs_in_child(&sessions[next], turn))
			return false;
	}
	return true;
}

/* Lists the function of each timer that is set, with a space before each. */
static const char *list_timers(struct text *list)
{
	char line[256], function[128];

	for (int i = 0; i < TIMER_LIST_READS; i++) {
		FILE *file = fopen("/proc/timer_list", "re");

		if (!file)
			continue;
		while (fgets(line, sizeof(line), file)) {
			/* A timer's line starts as " #0: <address>, function,". */
			if (sscanf(line, " #%*[0-9]: %*s %127[^,]", function) != 1)
				continue;
			if (!word_listed(list->string, function))
				text_add(list, " %s", function);
		}
		fclose(file);
	}
	return list->string;
}

/*
 * The timer must fire twice to stop: once to find that no group waits, and once to end. On a loaded
 * host a long sleep can end in the same late interrupt as the first. Each sleep that is longer than
 * a turn sees it fire at least once, so we count sleeps, with one to spare.
 */
static void wait_for_rotation_to_end(void)
{
	for (int turn = 0; turn < 3; turn++)
		usleep(TURN_US);
}

/*
 * Once the last flexible group has closed, the rotation timer must stop. Before commit
 * 90c91dfb86d0, it went on interrupting the CPU. A small kernel shows no function names, so this
 * cannot look the timer up. It compares the timers before and after instead.
 */
static bool rotation_stops(struct group *group)
{
	enum {
		PINNED,
		WAITING
	};
	const char *idle, *after;
	char timer[128];
	int length;

	if (!count_counters(group))
		return false;
	if (!start_copies(PINNED, nr_counters, MEMBER_PINNED))
		return false;
	wait_for_rotation_to_end();
	idle = list_timers(TEXT(TIMER_NAMES_SIZE));

	/*
	 * This event does not fit, which starts the timer. It must be a lone one: a turn that came
	 * while a larger group was half closed would end the rotation even on a faulty kernel.
	 */
	if (!start_copies(WAITING, 1, FLEXIBLE))
		return false;
	session_close(&sessions[WAITING]);
	wait_for_rotation_to_end();
	after = list_timers(TEXT(TIMER_NAMES_SIZE));

	/* A new timer can be another task's by chance, so it fails only if that keeps happening. */
	while (sscanf(after, "%127s%n", timer, &length) == 1) {
		if (!word_listed(idle, timer))
			return fail_case_if_repeated(
				&sessions[PINNED].open,
				"with no other group left, the timer %s goes on", timer);
		after += length;
	}
	if (!*idle)
		return fail_case_at_once(NULL, "/proc/timer_list shows no timer");
	return true;
}

static const struct scenario scenarios[] = {
	{ "three full groups take turns, and count all the work once", three_rotate,
	  HARDWARE_ONLY | COPIES_COUNT },
	{ "a pinned group runs on while three others take turns", pinned_sits_out_rotation,
	  HARDWARE_ONLY | COPIES_COUNT },
	{ "a group that never fits lets a later one by", blocked_group_lets_others_by,
	  HARDWARE_ONLY },
	{ "a group that never fits lets by one that is bound to a CPU", bound_group_lets_others_by,
	  HARDWARE_ONLY | PER_TASK },
	{ "groups that are bound to a CPU take turns with one that is not",
	  bound_groups_rotate_beside_free_one, HARDWARE_ONLY | PER_TASK },
	{ "a task's group makes way as a CPU's take turns", cpu_rotates_above_task,
	  HARDWARE_ONLY | CPU_WIDE },
	{ "an exclusive group takes turns with one that would fit", exclusive_takes_turns,
	  HARDWARE_ONLY },
	{ "inherited groups take turns in a child", child_rotates,
	  HARDWARE_ONLY | PER_TASK | INHERITS },
	{ "rotation ends with the last group that waited", rotation_stops,
	  HARDWARE_ONLY | CPU_WIDE | IN_GUEST },
};

SCENARIOS_MAIN(scenarios)
