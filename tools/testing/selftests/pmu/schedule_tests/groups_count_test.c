// SPDX-License-Identifier: GPL-2.0-only
/* Cycles and instructions count on each counter that can take them, alone and in a group. */
#include "event_code_tests/power_events.h"
#include "lib/report.h"
#include "model/notation.h"
#include "schedule_tests/running.h"

#define ITERATIONS 20000
#define LOOP_INSTRUCTIONS (ITERATIONS * 16ULL)

/* Interrupts only ever add to a count, so one undisturbed try shows that it is not too high. */
#define TRIES 200

#define CYCLES_ON(pmc) RAW(PMC(pmc) | ANY_PMC_CYCLES)
#define INSTRUCTIONS_ON(pmc) RAW(PMC(pmc) | ANY_PMC_INSTRUCTIONS)
#define FIXED_INSTRUCTIONS RAW(PMC5_INSTRUCTIONS)
#define FIXED_CYCLES RAW(PMC6_CYCLES)
#define OTHER_ON(pmc) RAW(EVENT_ON(pmc))

static const struct member groups[][6] = {
	{ CYCLES_ON(0) },
	{ CYCLES_ON(1) },
	{ CYCLES_ON(2) },
	{ CYCLES_ON(3) },
	{ CYCLES_ON(4) },
	{ FIXED_CYCLES },
	{ INSTRUCTIONS_ON(0) },
	{ INSTRUCTIONS_ON(1) },
	{ INSTRUCTIONS_ON(2) },
	{ INSTRUCTIONS_ON(3) },
	{ INSTRUCTIONS_ON(4) },
	{ FIXED_INSTRUCTIONS },
	{ HARDWARE(PERF_COUNT_HW_CPU_CYCLES), HARDWARE(PERF_COUNT_HW_INSTRUCTIONS) },
	{ CYCLES_ON(1), INSTRUCTIONS_ON(2), CYCLES_ON(3), INSTRUCTIONS_ON(4), FIXED_INSTRUCTIONS,
	  FIXED_CYCLES },
	{ INSTRUCTIONS_ON(1), CYCLES_ON(2), INSTRUCTIONS_ON(3), CYCLES_ON(4), FIXED_INSTRUCTIONS,
	  FIXED_CYCLES },
	/* Beside events that count something else, so that reading the wrong counter shows. */
	{ INSTRUCTIONS_ON(0), OTHER_ON(1) },
	{ OTHER_ON(0), INSTRUCTIONS_ON(1) },
	{ OTHER_ON(4), OTHER_ON(1), INSTRUCTIONS_ON(0), OTHER_ON(2) },
	{ OTHER_ON(0), CYCLES_ON(0), OTHER_ON(0), INSTRUCTIONS_ON(0) },
	/* These count only if the driver moves them to their alternatives. */
	{ OTHER_ON(1), OTHER_ON(2), OTHER_ON(3), OTHER_ON(4), INSTRUCTIONS_ON(0), CYCLES_ON(0) },
	{ FIXED_INSTRUCTIONS, FIXED_INSTRUCTIONS, FIXED_CYCLES, CYCLES_ON(0) },
};

static void known_loop(void)
{
#ifdef __powerpc__
	unsigned long sum = 0;

	asm volatile("mtctr %1\n1:\n.rept 15\naddi %0,%0,1\n.endr\nbdnz 1b"
		     : "+b"(sum)
		     : "r"(ITERATIONS)
		     : "ctr");
#endif
}

static bool counts(const struct member *member, u64 generic, u64 any_pmc, u64 fixed)
{
	if (member->source == SOURCE_HARDWARE)
		return member->config == generic;
	return member->config == fixed || (member->config & ~PMC(0xf)) == any_pmc;
}

/* Returns false if it is worth another try. */
static bool check_counts(const struct session *session, bool last_try)
{
	const struct group *group = &session->open;
	struct reading before[6], after;

	for (int i = 0; i < group->count; i++)
		member_read(session, i, &before[i]);
	member_enable(session, 0, true);
	known_loop();
	member_enable(session, 0, false);

	for (int i = 0; i < group->count; i++) {
		const struct member *member = &group->members[i];
		u64 count;

		member_read(session, i, &after);
		count = after.count - before[i].count;
		if (!count && counts(member, PERF_COUNT_HW_CPU_CYCLES, ANY_PMC_CYCLES, PMC6_CYCLES))
			return !failure(group, "member %d counted no cycles", i + 1);
		if (!counts(member, PERF_COUNT_HW_INSTRUCTIONS, ANY_PMC_INSTRUCTIONS,
			    PMC5_INSTRUCTIONS))
			continue;
		if (count > LOOP_INSTRUCTIONS / 100 * 115 && !last_try)
			return false;
		if (count < LOOP_INSTRUCTIONS / 100 * 95 || count > LOOP_INSTRUCTIONS / 100 * 115)
			return !failure(group,
					"member %d counted %llu instructions in a loop of %llu",
					i + 1, count, LOOP_INSTRUCTIONS);
	}
	return true;
}

int main(void)
{
	static struct session session;
	const struct pmu *pmu = schedule_setup();
	struct group group;

	report_start(pmu->family, ARRAY_SIZE(groups));
	for (size_t i = 0; i < ARRAY_SIZE(groups); i++) {
		group_from_list(&group, groups[i], ARRAY_SIZE(groups[i]));
		if (group_start(&session, &group) && group_runs(&session)) {
			member_enable(&session, 0, false);
			for (int try = 1; !check_counts(&session, try == TRIES); try++)
				;
		}
		session_close(&session);
		conclude(text_add(TEXT(160), "%s counts", group_text(&group)));
	}
	report_finish();
}
