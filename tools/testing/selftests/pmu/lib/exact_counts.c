// SPDX-License-Identifier: GPL-2.0-only
#include "lib/count_steps.h"
#include "lib/exact_counts.h"
#include "lib/read_format.h"

static struct session *const subject = &sessions[0];

static bool has_counted_step(int index, const char *when)
{
	const struct member *member = &subject->open.members[index];
	u64 wanted = counted_pmu->settable->count_of(member, STEP_TICKS);
	u64 count;

	if (!read_count(subject, index, &count))
		return false;
	if (count != wanted)
		return fail_case(&subject->open, "%s, member %d has counted %llu, not %llu", when,
				 index + 1, count, wanted);
	return true;
}

/* Each count is from a new group that is read once, to leave the other laws' bugs to them. */
void count_is_exact(struct member event)
{
	const struct group pair = pair_of(event, next_event(event));

	for (int i = 0; i < pair.count; i++) {
		if (!start_group(subject, &pair))
			return;
		pass_time();
		if (!has_counted_step(i, "while it runs"))
			return;

		if (!start_group(subject, &pair))
			return;
		pass_time();
		member_enable(subject, 0, false);
		pass_time();
		if (!has_counted_step(i, "once it has stopped"))
			return;
	}
}

/* A count may lack what a failed call did not tell. It must never have more than was counted. */
static bool has_no_more_than_step(const char *when)
{
	u64 most = counted_pmu->settable->count_of(&subject->open.members[1], STEP_TICKS);
	struct reading reading;

	if (!member_read(subject, 1, &reading))
		return false;
	if (reading.count > most) {
		blame_suspect();
		return fail_case(&subject->open, "%s, member 2 has counted %llu, of only %llu",
				 when, reading.count, most);
	}
	return true;
}

static bool survives_failed_read(const struct group *pair)
{
	struct group_reading ignored;
	bool holds;

	if (!start_group(subject, pair))
		return false;
	pass_time();
	let_calls_fail(counted_pmu->settable, true);
	/* This read may well give an error. */
	group_read(subject, 0, FORMAT_WHOLE_GROUP, &ignored);
	holds = has_no_more_than_step("when the call for a read fails");
	let_calls_fail(counted_pmu->settable, false);
	return holds && has_counted_step(1, "after the call for a read has failed");
}

static bool survives_failed_start(const struct group *pair)
{
	if (!open_group(subject, pair))
		return false;
	let_calls_fail(counted_pmu->settable, true);
	member_enable(subject, 0, true);
	let_calls_fail(counted_pmu->settable, false);
	pass_time();
	return has_no_more_than_step("after the call for its start has failed");
}

static bool survives_failed_stop(const struct group *pair)
{
	if (!start_group(subject, pair))
		return false;
	pass_time();
	let_calls_fail(counted_pmu->settable, true);
	member_enable(subject, 0, false);
	let_calls_fail(counted_pmu->settable, false);
	return has_no_more_than_step("after the call for its stop has failed");
}

/* This catches a driver that takes a failure for the value 0. */
void failed_call_gives_no_wrong_count(struct member event)
{
	const struct group pair = pair_of(event, event);

	suspect_known_bug(&pair, FAILED_CALL_COUNTS);
	if (survives_failed_read(&pair) && survives_failed_start(&pair))
		survives_failed_stop(&pair);
}
