// SPDX-License-Identifier: GPL-2.0-only
/*
 * With a frequency, the kernel changes an event's period as it goes. This checks that each sample
 * tells the period that has just ended, which is the leader's count since the sample before. A driver
 * that reloads its counter first tells the period that has just begun, and perf then gives that
 * weight to the wrong code.
 */
#include "lib/sample.h"
#include "lib/scenario.h"
#include "lib/traced_work.h"

/* The rate in Hz, and how many samples decide. */
#define FREQUENCY 500
#define NR_VOTES 8

/* Two periods can be told apart if they differ by more than a sample can skid. */
#define MOST_SKID 4096

/* This gives eight samples in do_traced_work(). */
#define FIXED_PERIOD (TRACED_INSTRUCTION_UNITS * UNIT_INSTRUCTIONS / 8)

/* Seconds added to the usual deadline, for the period to change that often. */
#define EXTRA_WAIT 0.2

static struct session *const session = sessions;
static struct perf_event_attr leader_attr;

static void ask_for_period_and_count(struct perf_event_attr *attr, int index)
{
	if (index)
		return;
	attr->read_format = FORMAT_WHOLE_GROUP;
	attr->sample_type = PERF_SAMPLE_PERIOD | PERF_SAMPLE_READ;
	leader_attr = *attr;
}

static bool start_sampling(struct group *group, u64 period, u32 flags)
{
	group->members[0].period = period;
	group->members[0].flags |= flags;
	session->adjust = ask_for_period_and_count;
	if (!group_open(session, group) || !member_map(session, 0))
		return false;
	member_enable(session, 0, true);
	return true;
}

static u64 distance(u64 a, u64 b)
{
	return a > b ? a - b : b - a;
}

/* Skips the case unless samples come within MOST_SKID of their overflows. */
static bool samples_come_promptly(struct group group)
{
	int nr_samples = 0, nr_prompt = 0;
	struct work_trace trace;
	struct sample sample;

	if (!start_sampling(&group, FIXED_PERIOD, MEMBER_EXCLUDE_KERNEL | MEMBER_EXCLUDE_HV))
		return false;
	do_traced_work(&trace);
	member_enable(session, 0, false);
	while (sample_next(session, &leader_attr, &sample)) {
		nr_samples++;
		if (distance(sample.reading.members[0].count, nr_samples * FIXED_PERIOD) <
		    MOST_SKID)
			nr_prompt++;
	}
	if (!nr_samples)
		return fail_case(&group, "it took no sample");
	/* On QEMU's Arm, where they come late, one may be prompt by chance. */
	if (nr_prompt > 1)
		return true;
	skip_case("samples come too late here to tell two periods apart");
	return false;
}

static bool samples_tell_past_period(struct group *group)
{
	u64 last_count = 0, last_period = 0;
	int nr_votes = 0, nr_early = 0;
	struct sample sample;
	double until;

	if (!samples_come_promptly(*group) || !start_sampling(group, FREQUENCY, MEMBER_FREQ))
		return false;
	until = poll_deadline();
	while (nr_votes < NR_VOTES) {
		do_work(1);
		while (sample_next(session, &leader_attr, &sample)) {
			u64 elapsed = sample.reading.members[0].count - last_count;
			bool is_own = distance(elapsed, sample.period) < MOST_SKID;
			bool is_early = distance(elapsed, last_period) < MOST_SKID;

			/* With neither, the kernel has cut a period short or throttled it. */
			if (is_own != is_early && elapsed > MOST_SKID) {
				nr_votes++;
				if (is_early)
					nr_early++;
			}
			last_count = sample.reading.members[0].count;
			last_period = sample.period;
		}
		if (!still_in_time(until + EXTRA_WAIT))
			return fail_case(group,
					 "only %d samples came after a period that they tell",
					 nr_votes);
	}
	blame_failures_on(&perf_sample_tells_next_period);
	if (nr_early > nr_votes / 2)
		return fail_case_at_once(group,
					 "%d of %d samples tell the period that starts with them",
					 nr_early, nr_votes);
	return true;
}

static const struct scenario scenarios[] = {
	{ "with a frequency, a sample tells the period that has just ended",
	  samples_tell_past_period, SAMPLES | USER_ONLY_SAMPLES | HARDWARE_ONLY | PER_TASK },
};

SCENARIOS_MAIN(scenarios)
