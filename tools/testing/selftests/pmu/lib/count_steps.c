// SPDX-License-Identifier: GPL-2.0-only
#include <unistd.h>

#include "lib/base/fixes.h"
#include "lib/base/platform.h"
#include "lib/count_steps.h"
#include "lib/read_format.h"
#include "lib/watchdog.h"

/* For the core PMU, one step of time is this much work. */
#define STEP_INSTRUCTIONS BIT(19)
/* For any other PMU it is a sleep as well, since some update their counters only now and then. */
#define STEP_US (10 * 1000)

const struct counting_device *counted_pmu;

/* The known defect that would break the law in progress, or NULL. */
static const struct defect *suspect;

void suspect_known_bug(const struct group *group, enum symptom symptom)
{
	suspect = known_bug_explaining(group, symptom);
	blame_failures_on(suspect);
	blame_failures_on(NULL);
}

void clear_suspect(void)
{
	suspect = NULL;
}

void blame_suspect(void)
{
	blame_failures_on(suspect);
}

void pass_time(void)
{
	if (counted_pmu->settable) {
		advance_clock(counted_pmu->settable, STEP_TICKS);
		return;
	}
	run_instructions(STEP_INSTRUCTIONS);
	if (!member_is_core(&counted_pmu->first_event))
		usleep(STEP_US);
}

struct group alone(struct member event)
{
	return (struct group){ .count = 1,
			       .cpu_wide = counted_pmu->cpu_wide,
			       .members = { event } };
}

struct group pair_of(struct member leader, struct member sibling)
{
	struct group pair = alone(leader);

	group_add(&pair, sibling);
	return pair;
}

struct member next_event(struct member event)
{
	int index = 0;

	while (!member_equal(&counted_pmu->events[index], &event))
		index++;
	return counted_pmu->events[(index + 1) % counted_pmu->nr_events];
}

bool has_no_second_copy(const struct counting_device *pmu)
{
	return member_is_core(&pmu->first_event) && platform()->no_second_copy;
}

struct member copy_of(struct member event)
{
	return has_no_second_copy(counted_pmu) ? next_event(event) : event;
}

bool can_run_beside(const struct group *group, struct member event)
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

bool open_group(struct session *session, const struct group *group)
{
	session->adjust = read_group_through_leader;
	return group_open(session, group);
}

bool start_group(struct session *session, const struct group *group)
{
	if (!open_group(session, group))
		return false;
	member_enable(session, 0, true);
	return true;
}

bool read_count(const struct session *session, int index, u64 *count)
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
