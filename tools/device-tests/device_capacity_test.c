// SPDX-License-Identifier: GPL-2.0-only
/*
 * A record says how many counters a PMU has. The driver must hand out exactly those, and its check of
 * a group must come to the same number. If that is too high, a group opens and never runs. If it is
 * too low, the user gets EINVAL for a group that the hardware can count.
 */
#include "device-tests/device_laws.h"
#include "lib/devices.h"

/* A failed add() may free a counter that is in use, which only the next try shows. */
#define TRIES_WITHOUT_ROOM 2

static bool is_unlimited(const struct pool *pool)
{
	return pool->nr_counters == COUNTERS_UNLIMITED;
}

/* At each turn, multiplexing offers the driver the same event, with what its failed add() left in it. */
static bool runs_now_or_at_next_turn(const struct session *session)
{
	if (is_counting(session, 0))
		return true;
	member_enable(session, 0, false);
	member_enable(session, 0, true);
	return is_counting(session, 0);
}

/* Checks that @event opens beside the singles that are running, and waits for its turn. */
static bool finds_no_room(struct member event, int nr_running)
{
	const struct group alone = group_of(event);

	for (int try = 0; try < TRIES_WITHOUT_ROOM; try++) {
		int error = single_start(sessions, event);

		if (!expect(!error, &alone, REFUSES_WHEN_BUSY,
			    "beside %d other events it gives %s, and does not wait for its turn",
			    nr_running, errno_name(error)))
			return false;
		if (!expect(!runs_now_or_at_next_turn(sessions), &alone, RUNS_WITHOUT_COUNTER,
			    "it runs beside %d other events, which leave it no counter",
			    nr_running))
			return false;
		session_close(sessions);
	}
	return true;
}

static bool all_start(const struct group *events)
{
	int count = singles_start(events);
	const struct group last = group_of(events->members[count % events->count]);

	return expect(count == events->count, &last, RUNS_TOO_FEW,
		      "it does not run beside %d other events, though there is room for %d", count,
		      events->count);
}

static void counters_are_handed_out(const struct target *target, const struct pool *pool)
{
	const struct group events = full_group(target, pool);
	const struct member extra = pool_event(pool, pool->nr_counters);

	if (!all_start(&events) || is_unlimited(pool) || !finds_no_room(extra, events.count))
		return;

	/* An event that ends must free its own counter, and no other. */
	for (int i = 0; i < pool->nr_counters; i++) {
		const struct group again = group_of(events.members[i]);

		/* A pinned event makes the kernel hand out every counter anew, so it comes second. */
		single_start(&singles[i], events.members[i]);
		if (is_counting(&singles[i], 0))
			single_start_pinned(&singles[i], events.members[i]);
		if (!expect(is_counting(&singles[i], 0), &again, RUNS_TOO_FEW,
			    "closed and opened again beside %d other events, it does not run",
			    events.count - 1) ||
		    !finds_no_room(extra, events.count))
			return;
	}
}

/* A driver counts a group's leader, siblings and newest member each in code of their own. */
enum shape {
	PLAIN,
	ENABLED_LEADER,
	SOFTWARE_LEADER,
	SOFTWARE_SIBLING,
	NR_SHAPES
};

static struct group in_shape(const struct group *plain, enum shape shape)
{
	struct group group = { .cpu_wide = true };

	if (shape == SOFTWARE_LEADER)
		group_add(&group, DUMMY);
	for (int i = 0; i < plain->count; i++) {
		group_add(&group, plain->members[i]);
		if (shape == SOFTWARE_SIBLING && i == 0)
			group_add(&group, DUMMY);
	}
	if (shape == ENABLED_LEADER)
		group.members[0].flags |= MEMBER_ENABLED;
	return group;
}

/* perf has no word for an enabled leader, so a message tells of that, and the group does not. */
static const char *take_enabled(struct group *group)
{
	bool is_enabled = group->members[0].flags & MEMBER_ENABLED;

	group->members[0].flags &= ~MEMBER_ENABLED;
	return is_enabled ? "with its leader enabled, " : "";
}

static bool opens_and_runs(struct group group)
{
	const struct verdict accepted = { .opened = group.count };
	struct verdict verdict = session_ask(sessions, &group);
	enum symptom refusal = verdict.error ? verdict_symptom(accepted, verdict) :
					       REFUSES_TOO_MUCH;
	const char *how = take_enabled(&group);
	bool runs;

	if (!verdict.error)
		member_enable(sessions, 0, true);
	runs = is_counting(sessions, group.count - 1);
	session_close(sessions);
	return expect(!verdict.error, &group, refusal, "%s%s, though the PMU can count it", how,
		      VERDICT_TEXT(verdict)) &&
	       expect(runs, &group, RUNS_TOO_FEW, "%sit opens, and does not run", how);
}

/* Checks that the group refuses a member. If it opens, that is a @symptom. */
static bool is_refused(struct group group, enum symptom symptom, const char *why)
{
	struct verdict verdict = kernel_verdict(&group);
	const char *how = take_enabled(&group);

	if (!expect(verdict.error, &group, symptom, "%sit opens, though %s", how, why))
		return false;
	/* If it is EBUSY, the law before has said so. */
	if (verdict.error != EBUSY)
		expect(verdict.error == EINVAL || verdict.error == ENOSPC, &group, OTHER_ERRNO,
		       "%s%s, not EINVAL", how, VERDICT_TEXT(verdict));
	return true;
}

/* A driver that is known to miscount by one must still refuse the member after, which is @next. */
static void last_is_refused(struct group group, struct member next, enum symptom symptom,
			    const char *why)
{
	if (is_refused(group, symptom, why) || law_has_failed())
		return;
	group_add(&group, next);
	is_refused(group, OPENS_TWO_TOO_MANY, "it has two members too many");
}

static void largest_group_fills_counters(const struct target *target, const struct pool *pool)
{
	const struct group full = full_group(target, pool);
	bool can_run = singles_start(&full) == full.count;

	singles_close();
	if (!can_run) {
		leave_out_group("too few of its events run, as the case before says");
		return;
	}
	for (enum shape shape = PLAIN; shape < NR_SHAPES && !law_has_failed(); shape++) {
		struct group group = in_shape(&full, shape);

		if (!opens_and_runs(group) || is_unlimited(pool))
			continue;
		group_add(&group, pool_event(pool, pool->nr_counters));
		last_is_refused(group, pool_event(pool, pool->nr_counters + 1), OPENS_TOO_MUCH,
				"no counter is left for its last member");
	}
}

static bool is_sharing(const struct target *target, const struct pool *pool)
{
	(void)pool;
	return target->described.is_sharing;
}

static void equal_events_share(const struct target *target, const struct pool *pool)
{
	const struct group full = full_group(target, pool);
	struct group twice = { .cpu_wide = true };

	for (int i = 0; i < full.count; i++) {
		group_add(&twice, full.members[i]);
		group_add(&twice, full.members[i]);
	}
	/* A driver compares the newest member with the leader in code of its own. */
	group_add(&twice, full.members[0]);
	opens_and_runs(twice);
}

static bool has_conflicts(const struct target *target, const struct pool *pool)
{
	(void)target;
	return pool->nr_conflicts;
}

static void check_conflict(struct member first, struct member second)
{
	struct group pair = group_of(first);

	single_start_pinned(singles, first);
	finds_no_room(second, 1);
	singles_close();

	group_add(&pair, second);
	for (enum shape shape = PLAIN; shape < NR_SHAPES && !law_has_failed(); shape++)
		last_is_refused(in_shape(&pair, shape), second, TAKES_CONFLICT,
				"the two events cannot count together");
}

/* The twins of these refusals are the groups of the law before, which have the same first event. */
static void conflicts_are_refused(const struct target *target, const struct pool *pool)
{
	(void)target;
	for (int i = 0; i < pool->nr_conflicts && !law_has_failed(); i++) {
		check_conflict(pool->events[0], pool->conflicts[i]);
		if (!law_has_failed())
			check_conflict(pool->conflicts[i], pool->events[0]);
	}
}

/* Its counters belong to no CPU, so they can tell neither what a task did nor where it was. */
static void refuses_periods_and_tasks(const struct target *target)
{
	struct group group = group_of(target->pools[0].events[0]);

	group.cpu_wide = false;
	expect(kernel_verdict(&group).error, &group, TAKES_TASK, "it opens");
	group.cpu_wide = true;
	group.members[0].period = LONG_PERIOD;
	expect(kernel_verdict(&group).error, &group, TAKES_PERIOD,
	       "it opens, and will never take a sample");
}

static const struct device_law laws[] = {
	{ "as many events run at once as there are counters",
	  .check_pool = counters_are_handed_out },
	{ "the largest group has a member for each counter",
	  .check_pool = largest_group_fills_counters },
	{ "equal events of a group share a counter", .check_pool = equal_events_share,
	  .needs = is_sharing },
	{ "events that conflict are refused as a group, and take turns apart",
	  .check_pool = conflicts_are_refused, .needs = has_conflicts },
	{ "an event with a period or a task is refused", .check = refuses_periods_and_tasks },
};

DEVICE_LAWS_MAIN(laws)
