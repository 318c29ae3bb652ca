// SPDX-License-Identifier: GPL-2.0-only
/*
 * With PERF_SAMPLE_READ, each sample of one member holds the counts of the whole group. This checks
 * those counts, and that samples come when they are due. What is left of a period must survive a
 * disable, and the coming and going of other groups. It also checks shared buffers, a new period,
 * PERF_EVENT_IOC_REFRESH, lost samples, and sampling by frequency.
 *
 * The test sets periods in units of known work, so it knows how many samples to expect, and what
 * each must read. With a bug here, a profiler would put a sibling's counts on the wrong code, or
 * take too few or too many samples.
 *
 * QEMU's x86 counters take no samples, so only software events sample on those machines.
 */
#include <sys/syscall.h>
#include <unistd.h>

#include "lib/base/platform.h"
#include "lib/base/ring.h"
#include "lib/base/settings.h"
#include "lib/counting.h"
#include "lib/read_format.h"

/* Far more than any case expects. */
#define MAX_SAMPLES 32

/* In frequency_keeps_counts(), the rate in Hz, and a time that has two ticks even at 100 Hz. */
#define FREQUENCY 500
#define FREQUENCY_RUN_NS 25000000

/* Seconds added to the usual deadline, to allow for that time. */
#define EXTRA_WAIT 0.1

static struct session *const session = sessions;

/* The read_format of every member. A case that changes it puts it back. */
static u64 format = FORMAT_WHOLE_GROUP;

/*
 * Whether samples have PERF_SAMPLE_PERIOD. Only those of a hardware event do, since with that flag
 * a software event ignores its period and samples every time.
 */
static bool with_period;

/* The samples that the case has collected. */
static struct sample {
	u64 id, period;
	struct group_reading reading;
} samples[MAX_SAMPLES];

static void sample_group(struct perf_event_attr *attr, int index)
{
	(void)index;
	attr->read_format = format;
	attr->sample_type = PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_IP | PERF_SAMPLE_READ;
	if (with_period)
		attr->sample_type |= PERF_SAMPLE_PERIOD;
}

/* Member @index samples once in so many @units of work. */
static void set_period(struct group *group, int index, int units)
{
	group->members[index].period = units * count_per_unit(&group->members[index]);
}

/* Opens the group, and maps the buffer of member @index, which is the one that samples. */
static bool open_with_ring(const struct group *group, int index)
{
	session->adjust = sample_group;
	with_period = member_is_core(&group->members[index]);
	return group_open(session, group) && member_map(session, index);
}

/* Takes a sample apart, and checks its size and that it lists every member. */
static bool decode(const struct record *record, struct sample *sample)
{
	const u64 *next = record->data;
	size_t size;

	sample->id = *next++;
	next++; /* the address */
	sample->period = with_period ? *next++ : 0;
	next += reading_decode(&sample->reading, format, next);
	size = (const char *)next - (const char *)record;
	if (record->header.size != size)
		return fail_case_at_once(&session->open, "a sample has %d bytes, not %zu",
					 record->header.size, size);
	return reading_lists(&sample->reading, session, format, BIT(session->open.count) - 1,
			     "in a sample");
}

/* A throttled member neither samples nor counts, so a record of that makes the case skip. */
static bool is_throttle(const struct record *record)
{
	bool throttled = record->header.type == PERF_RECORD_THROTTLE ||
			 record->header.type == PERF_RECORD_UNTHROTTLE;

	if (throttled)
		skip_case("kernel.perf_event_max_sample_rate is too low");
	return throttled;
}

/* Disables the group, and decodes its buffer into samples[]. There must be @wanted of them. */
static bool collect(int wanted)
{
	const struct group *group = &session->open;
	struct group_reading total;
	struct record record;
	int count = 0;

	member_enable(session, 0, false);
	if (!expect_errno(group, "a read", group_read(session, 0, format, &total), 0))
		return false;
	if (total.time_running != total.time_enabled)
		return fail_case(group, "the group did not run throughout");
	while (ring_next(session->ring, &record) && count < MAX_SAMPLES) {
		if (!settings()->guest && is_throttle(&record))
			return false;
		if (record.header.type != PERF_RECORD_SAMPLE)
			return fail_case_if_repeated(group,
						     "among its samples is a record of type %u",
						     record.header.type);
		if (!decode(&record, &samples[count++]))
			return false;
	}
	if (count != wanted)
		return fail_case_if_repeated(group, "it took %d samples, not %d", count, wanted);
	return true;
}

/* Whether member @index reads as it should in a sample that was taken after so many @units. */
static bool sampled_count_fits(const struct sample *sample, int index, int units)
{
	const struct member *member = &session->open.members[index];
	u64 count = sample->reading.members[index].count;
	u64 per_unit = count_per_unit(member);
	u64 previous = 0;

	if (member_is_core(member) && platform()->no_counts)
		return true;

	/*
	 * A unit has its page faults first and its instructions last. So when one kind of event
	 * samples, the other may be up to a unit ahead or behind.
	 */
	if (per_unit)
		return count >= (units - 1) * per_unit && count <= (units + 1) * per_unit;

	/* For an event such as cycles, we know only that it must grow from sample to sample. */
	if (sample != &samples[0])
		previous = sample[-1].reading.members[index].count;
	return count > previous;
}

/* Whether each member's count in a sample is that of about so many @units. */
static bool taken_after(const struct sample *sample, int units)
{
	const struct group *group = &session->open;

	for (int i = 0; i < group->count; i++)
		if (!sampled_count_fits(sample, i, units))
			return fail_case_if_repeated(
				group, "in the sample after %d units, member %d reads %llu", units,
				i + 1, sample->reading.members[i].count);
	return true;
}

/* Whether member @index took the first @count samples, one after each @period_units of work. */
static bool samples_are_periodic(int index, int count, int period_units)
{
	const struct group *group = &session->open;
	u64 period = group->members[index].period;
	u64 most_skid = period / 4;
	u64 last_time = 0;

	for (int i = 0; i < count; i++) {
		const struct sample *sample = &samples[i];
		const struct group_reading *reading = &sample->reading;
		u64 own_count = reading->members[index].count;
		u64 due = (i + 1) * period;

		if (sample->id != reading->members[index].id ||
		    (with_period && sample->period != period))
			return fail_case_at_once(
				group, "a sample has id %llu and period %llu, not %llu and %llu",
				sample->id, sample->period, reading->members[index].id, period);
		if (reading->time_running <= last_time ||
		    reading->time_running > reading->time_enabled)
			return fail_case_at_once(
				group,
				"a sample has run for %llu of %llu ns, and the one before for %llu",
				reading->time_running, reading->time_enabled, last_time);
		if (own_count < due || own_count > due + most_skid)
			return fail_case_if_repeated(group,
						     "the sample that was due at %llu came at %llu",
						     due, own_count);
		if (!taken_after(sample, (i + 1) * period_units))
			return false;
		last_time = reading->time_running;
	}
	return true;
}

/*
 * Disables the group, after so many @units of work. Member @index must have taken a sample at the
 * end of each whole period.
 */
static bool sampled_each_period(int index, int units, int period_units)
{
	int count = units / period_units;

	if (!collect(count))
		return false;
	return samples_are_periodic(index, count, period_units);
}

/* The work ends in the middle of a period, so that the number of samples is certain. */
static bool member_samples(struct group *group, int index)
{
	const int period_units = 2, units = 7;

	set_period(group, index, period_units);
	if (!open_with_ring(group, index))
		return false;
	member_enable(session, 0, true);
	do_work(units);
	return sampled_each_period(index, units, period_units);
}

static bool leader_samples(struct group *group)
{
	return member_samples(group, 0);
}

/* The leader is the member whose count is known to follow the work, so it swaps with the third. */
static bool sibling_samples(struct group *group)
{
	const struct member leader = group->members[0];

	group->members[0] = group->members[2];
	group->members[2] = leader;
	return member_samples(group, 2);
}

/* Whether the reading has each time that the format asks for, and no other. */
static bool has_its_times(const struct group_reading *reading)
{
	bool wants_enabled = format & PERF_FORMAT_TOTAL_TIME_ENABLED;
	bool wants_running = format & PERF_FORMAT_TOTAL_TIME_RUNNING;
	bool has_enabled = reading->time_enabled;
	bool has_running = reading->time_running;

	return has_enabled == wants_enabled && has_running == wants_running;
}

/* Checks the first sample in the current format. The leader's period is one unit. */
static bool sample_has_format(struct group *group)
{
	struct sample *sample = &samples[0];
	struct record record;
	bool sampled;

	if (!open_with_ring(group, 0))
		return false;
	member_enable(session, 0, true);
	do_work(2);
	sampled = ring_next(session->ring, &record);
	if (sampled && !settings()->guest && is_throttle(&record))
		return false;
	if (!sampled || record.header.type != PERF_RECORD_SAMPLE)
		return fail_case_if_repeated(group, "with read_format %#llx, it took no sample",
					     format);
	if (!decode(&record, sample))
		return false;
	if (!has_its_times(&sample->reading))
		return fail_case_at_once(group, "with read_format %#llx, a sample lacks a time",
					 format);
	return taken_after(sample, 1);
}

/* Tries every combination of format bits that includes PERF_FORMAT_GROUP. */
static bool each_format(struct group *group)
{
	u64 last = known_formats();
	bool right = true;

	set_period(group, 0, 1);
	for (format = 0; right && format <= last; format++)
		if (format & PERF_FORMAT_GROUP)
			right = sample_has_format(group);
	format = FORMAT_WHOLE_GROUP;
	return right;
}

/*
 * A period can be longer than the 31 or 32 bits of a counter. If the driver cut these periods to
 * that width, they would be one unit, and samples would come.
 */
static bool long_period_is_kept(struct group *group)
{
	const int units = 3;

	for (int bit = 31; bit <= 32; bit++) {
		struct group_reading total;

		group->members[0].period = BIT(bit) + count_per_unit(&group->members[0]);
		if (!open_with_ring(group, 0))
			return false;
		member_enable(session, 0, true);
		do_work(units);
		if (!collect(0))
			return false;
		if (!expect_errno(group, "a read", group_read(session, 0, format, &total), 0))
			return false;
		if (!count_fits(group, 0, total.members[0].count, units, "with a long period"))
			return false;
	}
	return true;
}

/* The group is disabled after each unit. If that restarted its period, it would never sample. */
static bool period_outlasts_stops(struct group *group)
{
	const int period_units = 3, units = 7;

	set_period(group, 0, period_units);
	if (!open_with_ring(group, 0))
		return false;
	for (int unit = 0; unit < units; unit++) {
		member_enable(session, 0, true);
		do_work(1);
		member_enable(session, 0, false);
	}
	return sampled_each_period(0, units, period_units);
}

/*
 * After each unit, a neighbouring group is closed and a new one started. Our group is pinned, so it
 * stays on the PMU, but the driver may move it to other counters in the middle of a period.
 */
static bool period_outlasts_neighbours(struct group *group)
{
	const struct group neighbour = {
		.count = 1,
		.cpu_wide = group->cpu_wide,
		.members = { INSTRUCTIONS },
	};
	const int period_units = 3, units = 7;
	struct group pinned = neighbour;

	pinned.members[0].flags |= MEMBER_PINNED;
	group->count = 2;
	group->members[0].flags |= MEMBER_PINNED;
	set_period(group, 0, period_units);

	/* The first neighbour is pinned too, so that it is on the PMU before our group. */
	if (!group_start(&sessions[1], &pinned))
		return false;
	if (!open_with_ring(group, 0))
		return false;
	member_enable(session, 0, true);
	for (int unit = 0; unit < units; unit++) {
		do_work(1);
		if (!group_start(&sessions[1], &neighbour))
			return false;
	}
	return sampled_each_period(0, units, period_units);
}

/* The leader and the third member sample into one buffer. The ids must tell their samples apart. */
static bool members_share_ring(struct group *group)
{
	const int leader_period = 2, sibling_period = 3, units = 7;
	const int sibling_samples_due = units / sibling_period;
	const int samples_due = units / leader_period + sibling_samples_due;
	int from_sibling = 0;

	/* Two software events of the same kind would get the same id in their samples. */
	if (member_is_core(&group->members[0]))
		group->members[2] = (struct member)INSTRUCTIONS;
	else
		group->members[2] = (struct member)SOFTWARE(PERF_COUNT_SW_PAGE_FAULTS_MIN);
	set_period(group, 0, leader_period);
	set_period(group, 2, sibling_period);
	if (!open_with_ring(group, 0))
		return false;
	if (!member_ioctl(session, 2, PERF_EVENT_IOC_SET_OUTPUT, session->fds[0]))
		return false;

	member_enable(session, 0, true);
	do_work(units);
	if (!collect(samples_due))
		return false;
	for (int i = 0; i < samples_due; i++)
		if (samples[i].id == samples[i].reading.members[2].id)
			from_sibling++;
	if (from_sibling != sibling_samples_due)
		return fail_case_if_repeated(group, "%d samples are the sibling's, not %d",
					     from_sibling, sibling_samples_due);
	return true;
}

/*
 * With these two flags, group_fd names only the buffer to write to. The new event must sample into
 * that buffer, and must not become a member of the group.
 */
static bool outsider_shares_ring(struct group *group)
{
	const unsigned long flags = PERF_FLAG_FD_NO_GROUP | PERF_FLAG_FD_OUTPUT;
	struct perf_event_attr attr;
	int fd;
	bool right;

	if (!open_with_ring(group, 0))
		return false;
	set_period(group, 0, 1);
	member_attr(group, 0, &attr);
	attr.disabled = false;
	fd = (int)syscall(SYS_perf_event_open, &attr, 0, -1, session->fds[0], flags);
	if (!expect_errno(group, "an event with PERF_FLAG_FD_NO_GROUP", fd < 0 ? errno : 0, 0))
		return false;
	do_work(2);
	right = read_lists(session, 0, ALL, "beside an event with PERF_FLAG_FD_NO_GROUP");
	if (right && !session->ring->data_head)
		right = fail_case_at_once(
			group, "an event with PERF_FLAG_FD_OUTPUT wrote no sample to its buffer");
	close(fd);
	return right;
}

/* PERF_EVENT_IOC_PERIOD raises the period of a running leader from one unit to four. */
static bool period_changes(struct group *group)
{
	const int period_units = 4, samples_due = 2;
	u64 period = period_units * count_per_unit(&group->members[0]);

	set_period(group, 0, 1);
	if (!open_with_ring(group, 0))
		return false;
	member_enable(session, 0, true);
	if (!member_ioctl(session, 0, PERF_EVENT_IOC_PERIOD, (unsigned long)&period))
		return false;

	/*
	 * One sample may come at once, and another after the old period, and each may be late. Let
	 * those pass.
	 */
	do_work(3);
	ring_discard(session->ring);

	do_work(samples_due * period_units);
	if (!collect(samples_due))
		return false;
	if (with_period && samples[1].period != period)
		return fail_case_at_once(group, "the period is %llu, not %llu", samples[1].period,
					 period);
	return true;
}

/*
 * The kernel disables the group not in the PMU's interrupt, but in another that it then raises. On
 * POWER that is the timer's, which QEMU sends from a thread that a loaded host can hold back. No
 * sleep ends before that interrupt has come, so a short one after each unit waits for it.
 */
static void work_and_pause(int units)
{
	for (int unit = 0; unit < units; unit++) {
		do_work(1);
		usleep(1);
	}
}

/*
 * PERF_EVENT_IOC_REFRESH enables the leader for a number of samples. After the last of them, the
 * whole group must stop, however much work follows. Another refresh starts it again.
 */
static bool limit_stops_group(struct group *group)
{
	const int period_units = 2, limit = 2;
	struct group_reading total;

	set_period(group, 0, period_units);
	if (!open_with_ring(group, 0))
		return false;
	if (!member_ioctl(session, 0, PERF_EVENT_IOC_REFRESH, limit))
		return false;
	/* This is enough work for four samples. */
	work_and_pause(9);
	group_read(session, 0, format, &total);
	if (!collect(limit))
		return false;

	/* The final counts must be those that the last sample would have. */
	samples[0].reading = total;
	if (!taken_after(&samples[0], limit * period_units))
		return false;

	/* Allow one more sample, and do enough work for two. */
	if (!member_ioctl(session, 0, PERF_EVENT_IOC_REFRESH, 1))
		return false;
	work_and_pause(5);
	return collect(1);
}

/* Runs the group with its buffer paused, so that the leader loses two samples, and reads it. */
static bool lose_two_samples(struct group *group, struct group_reading *total)
{
	const int period_units = 2, units = 5;

	set_period(group, 0, period_units);
	if (!open_with_ring(group, 0))
		return false;
	if (!member_ioctl(session, 0, PERF_EVENT_IOC_PAUSE_OUTPUT, true))
		return false;
	member_enable(session, 0, true);
	do_work(units);
	if (!collect(0))
		return false;
	return expect_errno(group, "a read", group_read(session, 1, format, total), 0);
}

/* PERF_FORMAT_LOST must show them against the leader alone, even in a read through a sibling. */
static bool lost_samples_are_counted(struct group *group)
{
	struct group_reading total;
	bool right;

	format = known_formats();
	right = lose_two_samples(group, &total);
	if (!(format & FORMAT_LOST))
		skip_case("this kernel lacks PERF_FORMAT_LOST");
	else if (right &&
		 (total.members[0].lost != 2 || total.members[1].lost || total.members[2].lost))
		right = fail_case_if_repeated(
			group, "the members have lost %llu, %llu and %llu samples, not 2, 0 and 0",
			total.members[0].lost, total.members[1].lost, total.members[2].lost);
	format = FORMAT_WHOLE_GROUP;
	return right;
}

/* Empties the buffer, and leaves its last sample in @latest. False if the case skips or fails. */
static bool read_latest_sample(struct sample *latest)
{
	struct record record;

	while (ring_next(session->ring, &record)) {
		if (is_throttle(&record))
			return false;
		if (record.header.type == PERF_RECORD_SAMPLE && !decode(&record, latest))
			return false;
	}
	return true;
}

/*
 * With a frequency, the period starts at 1. At each tick the kernel stops the leader, adjusts its
 * period, and starts it again. The period must grow, and no count may be lost meanwhile.
 */
static bool frequency_keeps_counts(struct group *group)
{
	struct sample *latest = &samples[0];
	double until = poll_deadline();
	struct group_reading total;
	int units = 0;

	group->members[0].flags |= MEMBER_FREQ;
	group->members[0].period = FREQUENCY;
	*latest = (struct sample){};
	if (!open_with_ring(group, 0))
		return false;
	member_enable(session, 0, true);
	do {
		do_work(1);
		units++;
		if (!read_latest_sample(latest))
			return false;
		if (!still_in_time(until + EXTRA_WAIT))
			return fail_case(group, "its period stays at %llu", latest->period);
	} while (latest->reading.time_running < FREQUENCY_RUN_NS || latest->period <= 1);

	group_read(session, 0, format, &total);
	if (total.time_running != total.time_enabled)
		return fail_case(group, "the group did not run throughout");
	if (!count_fits(group, 0, total.members[0].count, units, "with a frequency"))
		return false;
	return count_fits(group, 1, total.members[1].count, units, "with a frequency");
}

static const struct scenario scenarios[] = {
	{ "each of the leader's samples holds the whole group", leader_samples, SAMPLES },
	{ "each of a sibling's samples holds the whole group", sibling_samples, SAMPLES },
	{ "a sample holds the group in each read_format", each_format, SAMPLES | PER_TASK },
	{ "a period may be longer than a counter holds", long_period_is_kept, SAMPLES },
	{ "what is left of a period outlasts a stop", period_outlasts_stops, SAMPLES },
	{ "what is left of a period outlasts the coming and going of other groups",
	  period_outlasts_neighbours, SAMPLES | HARDWARE_ONLY | COPIES_COUNT },
	{ "two members sample into one buffer, each at its period", members_share_ring,
	  SAMPLES | COPIES_COUNT },
	{ "an event can share the buffer without joining", outsider_shares_ring,
	  SOFTWARE_ONLY | PER_TASK },
	{ "a new period takes effect", period_changes, SAMPLES },
	{ "the leader's last permitted sample stops the group, until it gets more",
	  limit_stops_group, SAMPLES },
	{ "lost samples are counted for the member that lost them", lost_samples_are_counted,
	  SAMPLES },
	{ "with a frequency, the period adapts and the siblings count on", frequency_keeps_counts,
	  SAMPLES | HARDWARE_ONLY | PER_TASK },
};

SCENARIOS_MAIN(scenarios)
