// SPDX-License-Identifier: GPL-2.0-only
/*
 * The driver asks the firmware for a counter only when it starts an event. So a mistake in its choice
 * shows in no verdict, but in an event that opens and never runs.
 */
#include "lib/base/platform.h"
#include "lib/base/settings.h"
#include "lib/cpus.h"
#include "lib/report.h"
#include "lib/scenario.h"
#include "model/riscv/sbi.h"

#define USER_ACCESS "/proc/sys/kernel/perf_user_access"

/* With this value programs read the cycle counter directly, so "cycles" must be on that one. */
#define LEGACY_ACCESS 2

static struct session *const first = &sessions[0];
static struct session *const second = &sessions[1];

static struct group pinned(struct member event)
{
	event.flags |= MEMBER_PINNED;
	return (struct group){ .count = 1, .members = { event } };
}

static void run_if_offered(struct member event)
{
	const struct group group = pinned(event);

	if (group_permitted(&group) && !kernel_probe(&group).error && group_start(first, &group))
		group_runs(first);
	session_close(first);
}

static void check_generic_events(const void *unused)
{
	(void)unused;
	blame_failures_on(&sbi_offers_absent_events);
	for (u64 code = 0; code < PERF_COUNT_HW_MAX; code++)
		run_if_offered((struct member)HARDWARE(code));
	for (u64 cache = 0; cache < PERF_COUNT_HW_CACHE_MAX; cache++)
		for (u64 op = 0; op < PERF_COUNT_HW_CACHE_OP_MAX; op++)
			for (u64 result = 0; result < PERF_COUNT_HW_CACHE_RESULT_MAX; result++)
				run_if_offered(
					(struct member)CACHE(CACHE_CONFIG(cache, op, result)));
}

/* The firmware has counters of its own. The second run shows that the first gave its counter back. */
static void check_firmware_event(const void *unused)
{
	(void)unused;
	for (int run = 0; run < 2; run++)
		run_if_offered((struct member)RAW(SBI_FIRMWARE_EVENT | SBI_SET_TIMER));
}

/* A raw event whose code equals that of a generic one must leave that one's fixed counter free. */
static void check_fixed_counter(const void *context)
{
	const u64 code = *(const u64 *)context;
	const struct group raw = pinned((struct member)RAW(code));
	const struct group generic = pinned((struct member)HARDWARE(code));
	long old_access = read_number(USER_ACCESS);

	if (!set_in_guest(USER_ACCESS, LEGACY_ACCESS)) {
		skip_case("it sets " USER_ACCESS ", so needs Linux 6.6 in the runner's guests");
		return;
	}
	blame_failures_on(&sbi_raw_event_on_fixed_counter);
	if (group_start(first, &raw) && group_start(second, &generic))
		group_runs(second);
	session_close(second);
	session_close(first);
	set_in_guest(USER_ACCESS, old_access);
}

int main(void)
{
	report_start(require_pmu("sbi"), 4);
	run_case_with_retry(check_generic_events, NULL);
	report_case("each generic event that opens gets a counter");
	run_case_with_retry(check_firmware_event, NULL);
	report_case("an event of the firmware gets a counter, and gives it back");
	run_case_with_retry(check_fixed_counter, &(u64){ PERF_COUNT_HW_CPU_CYCLES });
	report_case("with legacy access, r0 leaves the counter of cycles free");
	run_case_with_retry(check_fixed_counter, &(u64){ PERF_COUNT_HW_INSTRUCTIONS });
	report_case("with legacy access, r1 leaves the counter of instructions free");
	report_finish();
}
