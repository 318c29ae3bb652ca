// SPDX-License-Identifier: GPL-2.0-only
/*
 * The kernel throttles an event that samples faster than kernel.perf_event_max_sample_rate allows,
 * and starts it again at a later tick. This test lowers that limit, gives a leader a short period,
 * and reads its ring buffer. The samples must stop at each THROTTLE record, and resume after each
 * UNTHROTTLE. A driver that failed to restart the event would cut a profile short, with no error.
 *
 * The siblings must stop with their leader, or the ratios between their counts are wrong. Linux
 * does that from commit 9734e25fbf5a on, but POWER's driver never stops a sibling without a period.
 * Both are known defects.
 *
 * These cases change a sysctl, so they run only in the runner's guests.
 */
#include <stdlib.h>

#include "lib/base/platform.h"
#include "lib/base/ring.h"
#include "lib/read_format.h"
#include "lib/report.h"
#include "lib/sample_rate.h"
#include "lib/scenario.h"

/* The limit in samples per second, and a period for the leader that exceeds that rate. */
#define LOW_SAMPLE_RATE 1000
#define SHORT_PERIOD (UNIT_INSTRUCTIONS / 64)

/* How often the leader must be throttled and then sample again. */
#define ROUNDS 3

/* Seconds added to the usual deadline, as each round takes a tick. */
#define EXTRA_WAIT 0.1

/* A sibling that is ahead of its leader by more than this many periods has not been throttled. */
#define MOST_PERIODS_AHEAD 8

/* No test gets this far, and every PMU's counter holds it. */
#define ENDLESS_PERIOD BIT(30)

static struct session *const session = sessions;

/* What the records in the buffer have shown so far. */
struct throttling {
	bool throttled;
	bool sampled_while_throttled;
	bool restarted; /* it has been unthrottled, but has not sampled yet */
	int rounds;
};

/* Takes in the next record. Returns false if one of that @type must not come now. */
static bool follow_record(struct throttling *state, u32 type)
{
	switch (type) {
	case PERF_RECORD_THROTTLE:
		if (state->throttled)
			return false;
		state->throttled = true;
		state->sampled_while_throttled = false;
		return true;
	case PERF_RECORD_UNTHROTTLE:
		if (!state->throttled)
			return false;
		state->throttled = false;
		state->restarted = true;
		return true;
	case PERF_RECORD_SAMPLE:
		/* The sample that exceeds the limit is written after its THROTTLE record. */
		if (state->throttled) {
			if (state->sampled_while_throttled)
				return false;
			state->sampled_while_throttled = true;
		}
		if (state->restarted)
			state->rounds++;
		state->restarted = false;
		return true;
	default:
		return false;
	}
}

/* Works until the leader has been through all ROUNDS, and then reads the group into @total. */
static bool throttles(const struct group *group, struct group_reading *total)
{
	double until = poll_deadline();
	struct throttling state = {};
	struct record record;

	member_enable(session, 0, true);
	while (state.rounds < ROUNDS) {
		do_work(1);
		while (ring_next(session->ring, &record)) {
			const char *when = state.throttled ? "while" : "while not";

			if (follow_record(&state, record.header.type))
				continue;
			if (record.header.type == PERF_RECORD_SAMPLE &&
			    is_known_bug(group, IGNORES_THROTTLING))
				return false;
			return fail_case_if_repeated(group,
						     "%s throttled, it writes a record of type %u",
						     when, record.header.type);
		}
		if (!still_in_time(until + EXTRA_WAIT))
			return fail_case(group,
					 "it was throttled and sampled again %d times, not %d",
					 state.rounds, ROUNDS);
	}
	member_enable(session, 0, false);
	return expect_errno(group, "a read", group_read(session, 0, FORMAT_WHOLE_GROUP, total), 0);
}

/* Runs the group under the low limit. Its third member counts instructions, as the leader does. */
static bool throttles_with(struct group *group, u64 sibling_period, struct group_reading *total)
{
	bool right = false;
	char old_rate[32];

	group->members[0].period = SHORT_PERIOD;
	group->members[2] = (struct member)HARDWARE(PERF_COUNT_HW_INSTRUCTIONS,
						    .period = sibling_period);
	if (!read_line(MAX_SAMPLE_RATE, old_rate, sizeof(old_rate)) ||
	    !set_sample_rate_in_guest(LOW_SAMPLE_RATE)) {
		skip_case("cannot set " MAX_SAMPLE_RATE);
		return false;
	}
	session->adjust = read_whole_group;
	if (group_open(session, group) && member_map(session, 0))
		right = throttles(group, total);
	set_sample_rate_in_guest(strtoull(old_rate, NULL, 10));
	return right;
}

static bool throttling_stops_and_starts(struct group *group)
{
	struct group_reading total;

	return throttles_with(group, 0, &total);
}

/*
 * The leader and its sibling count the same event, so their counts must stay close. A sibling that
 * is far ahead has counted while its leader was throttled, which is the @defect.
 */
static bool sibling_is_throttled(struct group *group, u64 period, const struct defect *defect)
{
	struct group_reading total = {};
	u64 leader, sibling;

	if (!throttles_with(group, period, &total))
		return false;
	leader = total.members[0].count;
	sibling = total.members[2].count;
	report_note("the leader counted %llu, and its sibling %llu", leader, sibling);
	if (sibling < leader / 2)
		return fail_case_if_repeated(group, "the leader counted %llu, and its sibling %llu",
					     leader, sibling);
	return known_defect(defect, sibling > leader + MOST_PERIODS_AHEAD * SHORT_PERIOD);
}

static bool sampling_sibling_is_throttled(struct group *group)
{
	return sibling_is_throttled(group, ENDLESS_PERIOD, &perf_throttles_leader_only);
}

static bool counting_sibling_is_throttled(struct group *group)
{
	return sibling_is_throttled(group, 0, &perf_counting_sibling_not_throttled);
}

#define THROTTLES (SAMPLES | HARDWARE_ONLY | IN_GUEST)

static const struct scenario scenarios[] = {
	{ "throttling stops the samples, and starts them again", throttling_stops_and_starts,
	  THROTTLES },
	{ "throttling stops a sampling sibling", sampling_sibling_is_throttled,
	  THROTTLES | PER_TASK | COPIES_COUNT },
	{ "throttling stops a sibling that only counts", counting_sibling_is_throttled,
	  THROTTLES | PER_TASK | COPIES_COUNT },
};

SCENARIOS_MAIN(scenarios)
