// SPDX-License-Identifier: GPL-2.0-only
/*
 * Since Linux 6.16, the core stops every member of a group whose leader samples too fast. It calls
 * stop() for that, which vpa_pmu lacks.
 */
#include "lib/base/ring.h"
#include "lib/crash_case.h"
#include "lib/polling.h"
#include "lib/sample_rate.h"

/* The limit in samples per second, and a period in nanoseconds that exceeds it. */
#define LOW_SAMPLE_RATE 1000
#define SHORT_PERIOD 50000

static bool was_unthrottled(void)
{
	struct record record;

	while (ring_next(sessions->ring, &record))
		if (record.header.type == PERF_RECORD_UNTHROTTLE)
			return true;
	return false;
}

static void throttle_leader(struct group *group)
{
	double until = poll_deadline();

	group_add(group, group->members[0]);
	group->members[0] = (struct member)SOFTWARE(PERF_COUNT_SW_CPU_CLOCK,
						    .period = SHORT_PERIOD);
	if (!set_sample_rate_in_guest(LOW_SAMPLE_RATE)) {
		skip_case("cannot set " MAX_SAMPLE_RATE);
		return;
	}
	if (!group_open(sessions, group) || !member_map(sessions, 0))
		return;
	member_enable(sessions, 0, true);
	while (!was_unthrottled()) {
		if (!keep_waiting(until)) {
			fail_case(group, "its leader was not throttled and started again");
			return;
		}
	}
}

int main(void)
{
	run_crash_case((struct member){ .config = 1 }, throttle_leader);
}
