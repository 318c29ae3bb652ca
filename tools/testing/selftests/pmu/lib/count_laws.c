// SPDX-License-Identifier: GPL-2.0-only
/* Each law is a function below, and a row of laws[]. */
#include <unistd.h>

#include "lib/base/fixes.h"
#include "lib/base/platform.h"
#include "lib/base/settings.h"
#include "lib/count_laws.h"
#include "lib/cpus.h"
#include "lib/device_records.h"
#include "lib/large_group.h"
#include "lib/read_format.h"
#include "lib/report.h"
#include "lib/watchdog.h"

/* One step of time is this much work for the core PMU, or this many ticks of a settable clock. */
#define STEP_INSTRUCTIONS BIT(19)
#define STEP_TICKS BIT(20)
/* For any other PMU it is a sleep as well, since some update their counters only now and then. */
#define STEP_US (10 * 1000)

/* In one step, an event must count this much for its counts to be compared. */
#define LEAST_COUNT 1000

/* Two counters may differ a little in what they take for one event. A bug is off by far more. */
#define SLACK_DIVISOR 4

/*
 * The time to open a group grows with the square of its size, and enabling it may take a hypercall
 * for each member, with interrupts off. So only a PMU that is ours to set gets more members.
 */
#define MANY_MEMBERS 256

#define NR_STEPS 4

static const struct counting_device *device; /* the PMU under test */
static struct session *const subject = &sessions[0];
static struct session *const witness = &sessions[1];
static struct session *const filler = &sessions[2];

/* The known defect that would break the law in progress, or NULL. It excuses only a wrong count. */
static const struct defect *suspect;

/* The case is then an XPASS, unless blame_suspect() comes before a failure. */
static void suspect_known_bug(const struct group *group, enum symptom symptom)
{
	suspect = known_bug_explaining(group, symptom);
	blame_failures_on(suspect);
	blame_failures_on(NULL);
}

static void blame_suspect(void)
{
	blame_failures_on(suspect);
}

static void pass_time(void)
{
	if (device->settable) {
		advance_clock(device->settable, STEP_TICKS);
		return;
	}
	run_instructions(STEP_INSTRUCTIONS);
	if (!member_is_core(&device->first_event))
		usleep(STEP_US);
}

static struct group alone(struct member event)
{
	return (struct group){ .count = 1, .cpu_wide = device->cpu_wide, .members = { event } };
}

static struct group pair_of(struct member leader, struct member sibling)
{
	struct group pair = alone(leader);

	group_add(&pair, sibling);
	return pair;
}

/* Returns the event after this one in the device's list, or the first after the last. */
static struct member next_event(struct member event)
{
	int index = 0;

	while (!member_equal(&device->events[index], &event))
		index++;
	return device->events[(index + 1) % device->nr_events];
}

static bool has_no_second_copy(const struct counting_device *pmu)
{
	return member_is_core(&pmu->first_event) && platform()->no_second_copy;
}

/*
 * Returns an event that counts the same, beside this one. Where a copy would not, we are in one of
 * the runner's guests, whose cycles each have one instruction.
 */
static struct member copy_of(struct member event)
{
	return has_no_second_copy(device) ? next_event(event) : event;
}

/* Returns whether these could run as one group, and so can run at the same time in any groups. */
static bool can_run_beside(const struct group *group, struct member event)
{
	struct group all;

	group_copy(&all, group);
	group_add(&all, event);
	return !kernel_probe(&all).error && fits_beside_watchdog(&all);
}

/* A read of the leader then gives the whole group, and one of a sibling only its own count. */
static void read_group_through_leader(struct perf_event_attr *attr, int index)
{
	if (!index)
		attr->read_format = FORMAT_WHOLE_GROUP;
}

static bool open_group(struct session *session, const struct group *group)
{
	session->adjust = read_group_through_leader;
	return group_open(session, group);
}

static bool start_group(struct session *session, const struct group *group)
{
	if (!open_group(session, group))
		return false;
	member_enable(session, 0, true);
	return true;
}

/* Gets one member's count from a read of the whole group. */
static bool read_count(const struct session *session, int index, u64 *count)
{
	struct group_reading reading;
	int error = group_read(session, 0, FORMAT_WHOLE_GROUP, &reading);

	*count = reading.members[index].count;
	if (error)
		return fail_case(&session->open, "reading it gives %s", errno_name(error));
	if (reading.time_running != reading.time_enabled) {
		skip_case(
			"its events took turns on the counters, so their counts cannot be compared");
		return false;
	}
	return true;
}

static bool exceeds(u64 inner, u64 outer)
{
	return inner > outer && inner - outer > outer / SLACK_DIVISOR;
}

static bool reads_whole_with(struct member event, int wanted, bool *is_largest)
{
	static struct large_group group;
	const struct group one = alone(event);
	bool holds = false;

	large_group_open(&group, &one, wanted);
	*is_largest = group.count < wanted;
	if (group.lacks_files)
		report_note(UNCHECKED_LINE "with this ulimit -n, only small groups are read whole");
	if (group.count > GROUP_MAX_MEMBERS)
		blame_failures_on(known_bug_explaining(&one, LARGE_GROUP_MISREAD));
	if (group.count)
		holds = large_group_reads_whole(&group, pass_time);
	large_group_close(&group);
	return holds;
}

/* This catches a driver that reads a group in one request, and accepts more than fit in that. */
static void group_reads_whole(struct member event)
{
	const int sizes[] = { 2, GROUP_MAX_MEMBERS,
			      device->settable ? LARGE_GROUP_MAX : MANY_MEMBERS };
	bool is_largest = false;

	for (size_t i = 0; i < ARRAY_SIZE(sizes) && !is_largest; i++)
		if (!reads_whole_with(event, sizes[i], &is_largest))
			return;
}

/* Passes a step of time in which only the filler and the witness are enabled. */
static void fill_gap(void)
{
	member_enable(filler, 0, true);
	pass_time();
	member_enable(filler, 0, false);
}

/* The subject and the filler take turns, so together they count no more than the witness. */
static void stands_still_while_disabled(struct member event)
{
	const struct group group = alone(event), copy = alone(copy_of(event));
	u64 counted, in_gaps, in_all;

	suspect_known_bug(&group, COUNTS_WHILE_DISABLED);
	if (!start_group(witness, &copy) || !open_group(subject, &group) ||
	    !open_group(filler, &group))
		return;
	fill_gap();
	member_enable(subject, 0, true);
	member_enable(subject, 0, false);
	fill_gap();
	member_enable(subject, 0, true);
	if (!read_count(subject, 0, &counted) || !read_count(filler, 0, &in_gaps) ||
	    !read_count(witness, 0, &in_all))
		return;
	blame_suspect();
	if (exceeds(counted, in_all) || exceeds(counted + in_gaps, in_all))
		fail_case(&group, "it counted %llu of %llu, though %llu came while it was disabled",
			  counted, in_all, in_gaps);
}

/* Passes some steps of time. With @often, the subject is read after each. */
static bool watch_subject(bool often)
{
	u64 count;

	for (int step = 0; step < NR_STEPS; step++) {
		pass_time();
		if (often && !read_count(subject, 0, &count))
			return false;
	}
	return true;
}

/* A witness that starts before the subject, and is read after it, must not have counted less. */
static bool counts_no_more(const struct group *group, int index, bool often)
{
	const struct group copy = alone(copy_of(group->members[index]));
	u64 counted, witnessed;

	if (!start_group(witness, &copy) || !start_group(subject, group) || !watch_subject(often))
		return false;
	if (!read_count(subject, index, &counted) || !read_count(witness, 0, &witnessed))
		return false;
	/* Some events come in bursts, so a 0 is wrong only if the copy has seen one. */
	if (!counted && (witnessed >= LEAST_COUNT || device->settable))
		return fail_case(group, "member %d counted nothing beside a copy", index + 1);
	if (exceeds(counted, witnessed)) {
		blame_suspect();
		return fail_case(group,
				 "member %d counted %llu, and a copy that ran longer only %llu",
				 index + 1, counted, witnessed);
	}
	return true;
}

/* Nor must one that starts after it, and is read before it, have counted more. */
static bool counts_no_less(const struct group *group, int index, bool often)
{
	const struct group copy = alone(copy_of(group->members[index]));
	u64 counted, witnessed;

	session_close(witness);
	if (!start_group(subject, group) || !start_group(witness, &copy) || !watch_subject(often))
		return false;
	if (!read_count(witness, 0, &witnessed) || !read_count(subject, index, &counted))
		return false;
	if (exceeds(witnessed, counted))
		return fail_case(group,
				 "member %d counted only %llu, and a copy that ran shorter %llu",
				 index + 1, counted, witnessed);
	session_close(subject);
	return true;
}

/* This catches a read() that adds the count since the start, and not since the last read. */
static void reading_changes_nothing(struct member event)
{
	const struct group group = alone(event);

	suspect_known_bug(&group, DEPENDS_ON_READS);
	if (counts_no_more(&group, 0, true))
		counts_no_less(&group, 0, true);
}

/* This catches a driver that hands out the results of one request in the wrong order. */
static void members_keep_their_counts(struct member event)
{
	const struct group pair = pair_of(event, next_event(event));

	for (int i = 0; i < pair.count; i++) {
		session_close(subject);
		session_close(witness);
		if (!can_run_beside(&pair, pair.members[i]))
			leave_out_group("the PMU has no room for three of its events");
		else if (!counts_no_more(&pair, i, false) || !counts_no_less(&pair, i, false))
			return;
	}
}

/* A count that has gone below 0 is a huge one. */
static bool has_not_gone_back(u64 count, u64 *latest, const char *how)
{
	if ((long long)count < (long long)*latest)
		return fail_case(&subject->open, "member 2 had counted %llu, and read %s has %llu",
				 *latest, how, count);
	*latest = count;
	return true;
}

/* This catches a read of the whole group that starts its members from 0 again. */
static void never_goes_back(struct member event)
{
	const struct group pair = pair_of(copy_of(event), event);
	struct reading reading;
	u64 latest = 0, count;

	if (!start_group(subject, &pair))
		return;
	for (int step = 0; step < NR_STEPS; step++) {
		pass_time();
		if (!member_read(subject, 1, &reading) ||
		    !has_not_gone_back(reading.count, &latest, "alone"))
			return;
		if (!read_count(subject, 1, &count) ||
		    !has_not_gone_back(count, &latest, "with the group"))
			return;
		member_enable(subject, 0, false);
		member_enable(subject, 0, true);
	}
}

static bool has_counted(int index, int steps, const char *when)
{
	const struct member *member = &subject->open.members[index];
	u64 wanted = device->settable->count_of(member, steps * STEP_TICKS);
	u64 count;

	if (!read_count(subject, index, &count))
		return false;
	if (count != wanted)
		return fail_case(&subject->open, "%s, member %d has counted %llu, not %llu", when,
				 index + 1, count, wanted);
	return true;
}

/* Each count is from a new group that is read once, to leave the other laws' bugs to them. */
static void count_is_exact(struct member event)
{
	const struct group pair = pair_of(event, next_event(event));

	for (int i = 0; i < pair.count; i++) {
		if (!start_group(subject, &pair))
			return;
		pass_time();
		if (!has_counted(i, 1, "while it runs"))
			return;

		if (!start_group(subject, &pair))
			return;
		pass_time();
		member_enable(subject, 0, false);
		pass_time();
		if (!has_counted(i, 1, "once it has stopped"))
			return;
	}
}

static void let_calls_fail(bool failing)
{
	set_in_guest(device->settable->failing, failing);
}

/* A count may lack what a failed call did not tell. It must never have more than was counted. */
static bool has_no_more_than(int steps, const char *when)
{
	u64 most = device->settable->count_of(&subject->open.members[1], steps * STEP_TICKS);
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
	let_calls_fail(true);
	/* This read may well give an error. */
	group_read(subject, 0, FORMAT_WHOLE_GROUP, &ignored);
	holds = has_no_more_than(1, "when the call for a read fails");
	let_calls_fail(false);
	return holds && has_counted(1, 1, "after the call for a read has failed");
}

static bool survives_failed_start(const struct group *pair)
{
	if (!open_group(subject, pair))
		return false;
	let_calls_fail(true);
	member_enable(subject, 0, true);
	let_calls_fail(false);
	pass_time();
	return has_no_more_than(1, "after the call for its start has failed");
}

static bool survives_failed_stop(const struct group *pair)
{
	if (!start_group(subject, pair))
		return false;
	pass_time();
	let_calls_fail(true);
	member_enable(subject, 0, false);
	let_calls_fail(false);
	return has_no_more_than(1, "after the call for its stop has failed");
}

/* This catches a driver that takes a failure for the value 0. */
static void failed_call_gives_no_wrong_count(struct member event)
{
	const struct group pair = pair_of(event, event);

	suspect_known_bug(&pair, FAILED_CALL_COUNTS);
	if (survives_failed_read(&pair) && survives_failed_start(&pair))
		survives_failed_stop(&pair);
}

/* These say which PMUs a law applies to. */
enum law_needs {
	NEEDS_NOTHING,
	NEEDS_COUNTS, /* an event that counts */
	NEEDS_TWO_EVENTS, /* two that do */
	NEEDS_SETTABLE, /* a clock that we can move; it stands still otherwise */
	NEEDS_FAILING, /* that, and calls that we can make fail */
};

static const struct law {
	const char *text; /* for the case's name */
	void (*check)(struct member event);
	enum law_needs needs;
} laws[] = {
	{ "an accepted group can be read whole, and agrees with single reads", group_reads_whole,
	  NEEDS_NOTHING },
	{ "a count does not grow while its event is disabled", stands_still_while_disabled,
	  NEEDS_COUNTS },
	{ "a count does not depend on how often it is read", reading_changes_nothing,
	  NEEDS_COUNTS },
	{ "a count never goes back", never_goes_back, NEEDS_COUNTS },
	{ "members do not get each other's counts", members_keep_their_counts, NEEDS_TWO_EVENTS },
	{ "a count is exact", count_is_exact, NEEDS_SETTABLE },
	{ "a failed hypercall gives no wrong count", failed_call_gives_no_wrong_count,
	  NEEDS_FAILING },
};

static bool law_applies(const struct law *law, const struct counting_device *pmu)
{
	switch (law->needs) {
	case NEEDS_NOTHING:
		return true;
	case NEEDS_COUNTS:
		return pmu->nr_events > 0;
	case NEEDS_TWO_EVENTS:
		return pmu->nr_events > 1 && !has_no_second_copy(pmu);
	case NEEDS_SETTABLE:
		return pmu->settable;
	case NEEDS_FAILING:
		return pmu->settable && pmu->settable->failing;
	}
	return false;
}

/* This is one law with one event, the context of try_law(). */
struct trial {
	const struct law *law;
	struct member event;
};

static void close_sessions(void)
{
	for (int i = 0; i < NR_SESSIONS; i++) {
		session_close(&sessions[i]);
		sessions[i].adjust = NULL;
	}
}

static void try_law(const void *context)
{
	const struct trial *trial = context;
	const char *running = trial->law->needs >= NEEDS_SETTABLE ? device->settable->running :
								    NULL;

	if (running)
		set_in_guest(running, false);
	suspect = NULL;
	trial->law->check(trial->event);
	close_sessions();
	if (running)
		set_in_guest(running, true);
}

/* Adds the event to the device's if it counts, and there is room for a second copy. */
static void add_if_counting(struct counting_device *counting, struct member event)
{
	const struct group group = alone(event);
	struct reading reading = {};

	if (!can_run_beside(&group, event) || session_ask(subject, &group).error)
		return;
	member_enable(subject, 0, true);
	pass_time();
	member_read(subject, 0, &reading);
	session_close(subject);
	/* A settable counter must move, so there a count of 0 is for the laws to find. */
	if (reading.count >= LEAST_COUNT || device->settable)
		counting->events[counting->nr_events++] = event;
}

bool find_counting_events(struct counting_device *counting, const struct device *probed)
{
	/* Each costs a third of a second. A record's kinds of event take different paths. */
	int wanted = device_record(probed->name)->kinds[0].has ? MAX_COUNTED_EVENTS : 2;
	int first = 0;

	while (first < probed->nr_events && probed->events[first].is_gauge)
		first++;
	if (first == probed->nr_events)
		return false;
	*counting = (struct counting_device){
		.name = probed->name,
		.cpu = probed->cpu,
		.cpu_wide = probed->cpu_wide,
		/* The counters that we can set are those of a CPU or more. */
		.settable = probed->cpu_wide ? settable_for(probed->name) : NULL,
		.first_event = probed->events[first].member,
	};
	device = counting;
	if (has_no_second_copy(device) && !settings()->guest)
		return true;
	if (device->settable)
		pass_time();
	for (int i = first; i < probed->nr_events && counting->nr_events < wanted; i++)
		if (!probed->events[i].is_gauge)
			add_if_counting(counting, probed->events[i].member);
	return true;
}

int nr_count_laws(const struct counting_device *of)
{
	int count = 0;

	for (size_t i = 0; i < ARRAY_SIZE(laws); i++)
		if (law_applies(&laws[i], of))
			count++;
	return count;
}

void check_count_laws(const struct counting_device *of)
{
	device = of;
	count_on_cpu(device->cpu);
	if (device->settable)
		pass_time();
	for (const struct law *law = laws; law < laws + ARRAY_SIZE(laws); law++) {
		if (!law_applies(law, device))
			continue;
		if (!device->nr_events && law->needs == NEEDS_NOTHING)
			run_case_with_retry(try_law, &(struct trial){ law, device->first_event });
		for (int i = 0; i < device->nr_events; i++)
			run_case_with_retry(try_law, &(struct trial){ law, device->events[i] });
		report_case(text_add(TEXT(256), "%s: %s (%s)", device->name, law->text,
				     scope_name(device->cpu_wide)));
	}
}
