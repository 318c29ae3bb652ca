// SPDX-License-Identifier: GPL-2.0-only
/* Each law is a row of laws[], and a function here or in exact_counts.c. */
#include "lib/base/fixes.h"
#include "lib/base/platform.h"
#include "lib/base/settings.h"
#include "lib/count_laws.h"
#include "lib/count_steps.h"
#include "lib/exact_counts.h"
#include "lib/large_group.h"
#include "lib/report.h"

/* Two counters may differ a little in what they take for one event. A bug is off by far more. */
#define SLACK_DIVISOR 4

/*
 * The time to open a group grows with the square of its size, and enabling it may take a hypercall
 * for each member, with interrupts off. So only a PMU that is ours to set gets more members.
 */
#define MANY_MEMBERS 256

#define NR_STEPS 4

static struct session *const subject = &sessions[0];
static struct session *const witness = &sessions[1];
static struct session *const filler = &sessions[2];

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
	if (group.count > 1)
		holds = large_group_reads_whole(&group, pass_time);
	else
		leave_out_group("it takes no second member, whose count could be compared");
	large_group_close(&group);
	return holds;
}

/* This catches a driver that reads a group in one request, and accepts more than fit in that. */
static void group_reads_whole(struct member event)
{
	const int sizes[] = { 2, GROUP_MAX_MEMBERS,
			      counted_pmu->settable ? LARGE_GROUP_MAX : MANY_MEMBERS };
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
	if (!counted && (witnessed >= LEAST_COUNT || counted_pmu->settable))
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
	bool is_exact = trial->law->needs >= NEEDS_SETTABLE;

	if (is_exact)
		let_clock_run(counted_pmu->settable, false);
	clear_suspect();
	trial->law->check(trial->event);
	close_sessions();
	if (is_exact)
		let_clock_run(counted_pmu->settable, true);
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
	counted_pmu = of;
	count_on_cpu(counted_pmu->cpu);
	if (counted_pmu->settable)
		pass_time();
	for (const struct law *law = laws; law < laws + ARRAY_SIZE(laws); law++) {
		if (!law_applies(law, counted_pmu))
			continue;
		if (!counted_pmu->nr_events && law->needs == NEEDS_NOTHING)
			run_case_with_retry(try_law,
					    &(struct trial){ law, counted_pmu->first_event });
		for (int i = 0; i < counted_pmu->nr_events; i++)
			run_case_with_retry(try_law,
					    &(struct trial){ law, counted_pmu->events[i] });
		report_case(text_add(TEXT(256), "%s: %s (%s)", counted_pmu->name, law->text,
				     scope_name(counted_pmu->cpu_wide)));
	}
}
