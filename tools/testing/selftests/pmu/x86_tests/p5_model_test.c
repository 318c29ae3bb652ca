// SPDX-License-Identifier: GPL-2.0-only
/*
 * What the Pentium's counters can take. No kernel has a driver to ask, so the rows are put to the
 * descriptions, and each case is named as a model result.
 */
#include "lib/report.h"
#include "lib/x86/events.h"
#include "model/x86/p5.h"

#define ANY RAW(0x16)
#define CTR0 0x1000
#define CTR1 0x2000
#define ON_TSC 0x3000
#define CC(value) ((value) << 6)
#define PC 0x200

static const struct group_case cases[] = {
	{
		.name = "two events fit, and a third does not",
		.refused = { ANY, ANY, ANY },
		.accepted = { ANY, ANY },
		.error = EINVAL,
	},
	{
		.name = "two named counters leave none for a third event",
		.refused = { RAW(CTR0 | 0x16), RAW(CTR1 | 0x12), ANY },
		.accepted = { RAW(CTR0 | 0x16), RAW(CTR1 | 0x12) },
		.error = EINVAL,
	},
	{
		.name = "an event that names no counter gives way",
		.accepted = { ANY, RAW(CTR0 | 0x12) },
	},
	{
		.name = "the TSC is not one of the two",
		.refused = { RAW(ON_TSC), ANY, ANY, ANY },
		.accepted = { RAW(ON_TSC), ANY, ANY },
		.error = EINVAL,
		.ordered = true,
	},
	{
		.name = "cycles are counted on the TSC",
		.refused = { RAW(ON_TSC), HARDWARE(PERF_COUNT_HW_CPU_CYCLES) },
		.accepted = { ANY, ANY, HARDWARE(PERF_COUNT_HW_CPU_CYCLES) },
		.error = EINVAL,
	},
	{
		.name = "msr/tsc takes no counter at all",
		.accepted = { TSC, RAW(ON_TSC), ANY, ANY, TSC },
	},
	{
		.name = "the TSC is the only msr event",
		.refused = { MEMBER(SOURCE_MSR, 1) },
		.accepted = { TSC },
		.error = EINVAL,
	},
	{
		.name = "the TSC counts in every ring",
		.refused = { RAW(ON_TSC, .flags = MEMBER_EXCLUDE_KERNEL) },
		.accepted = { RAW(CTR0, .flags = MEMBER_EXCLUDE_KERNEL) },
		.error = EINVAL,
	},
	{
		.name = "each counter has its own cc and pc",
		.accepted = { RAW(0x16 | CC(1) | PC), RAW(0x16 | CC(6)) },
	},
	{
		.name = "cc and a modifier cannot both choose the rings",
		.refused = { RAW(0x16 | CC(1), .flags = MEMBER_EXCLUDE_KERNEL) },
		.accepted = { RAW(0x16 | CC(4), .flags = MEMBER_EXCLUDE_KERNEL) },
		.error = EINVAL,
	},
	{
		.name = "a counter must count in some ring",
		.refused = { RAW(0x16, .flags = MEMBER_EXCLUDE_KERNEL | MEMBER_EXCLUDE_USER) },
		.accepted = { RAW(0x16, .flags = MEMBER_EXCLUDE_USER) },
		.error = EINVAL,
	},
	{
		.name = "there is no interrupt to sample with",
		.refused = { RAW(0x16, .period = 100000) },
		.accepted = { ANY },
		.error = EOPNOTSUPP,
	},
	{
		.name = "no event stands for branch-misses",
		.refused = { HARDWARE(PERF_COUNT_HW_BRANCH_MISSES) },
		.accepted = { HARDWARE(PERF_COUNT_HW_BRANCH_INSTRUCTIONS) },
		.error = ENOENT,
	},
};

static void list_mmx_cases(struct case_list *list)
{
	for (u64 event = 0x2a; event <= 0x3b; event++) {
		add_case(list, INVALID(event, CTR0 | event), "event %#llx must name its counter",
			 event);
		add_case(list, CONFLICT(CTR0 | event, CTR0 | 0x2b, CTR1 | 0x2b),
			 "event %#llx holds the counter that it names", event);
	}
	add_case(list, INVALID(CTR1 | 0x39, CTR1 | 0x38), "event 0x39 is reserved on CTR1");
}

static void list_cases(struct case_list *list)
{
	static const u64 undefined[][2] = {
		{ 0x10, 0x0f }, { 0x11, 0x12 }, { 0x20, 0x1f }, { 0x21, 0x22 },
		{ 0x3c, 0x1c }, { 0x3d, 0x1d }, { 0x3e, 0x1e }, { 0x3f, 0x1f },
	};

	add_cases(list, cases, ARRAY_SIZE(cases));
	add_case(list, CONFLICT(CTR0 | 0x16, CTR0 | 0x12, CTR1 | 0x12), "CTR0 counts one event");
	add_case(list, CONFLICT(CTR1 | 0x16, CTR1 | 0x12, CTR0 | 0x12), "CTR1 counts one event");
	for (size_t i = 0; i < ARRAY_SIZE(undefined); i++)
		add_case(list, INVALID(CTR0 | undefined[i][0], CTR0 | undefined[i][1]),
			 "event %#llx is undefined", undefined[i][0]);
	for_each_bit(bit, GENMASK_ULL(11, 10) | GENMASK_ULL(63, 14))
		add_case(list, INVALID(0x16 | BIT(bit), 0x16), "bit %d is reserved", bit);
	for_each_bit(bit, GENMASK_ULL(9, 0))
		add_case(list, INVALID(ON_TSC | BIT(bit), ON_TSC), "the TSC has no bit %d of CESR",
			 bit);

	if (cases_for(list, "p5-mmx"))
		list_mmx_cases(list);
	else
		for (u64 event = 0x2a; event <= 0x3b; event++)
			add_case(list, INVALID(CTR0 | event, CTR0 | 0x29), "event %#llx needs MMX",
				 event);
}

static bool model_agrees(const struct claim *claim, void *pmu)
{
	struct verdict got = model_verdict(pmu, &claim->group);

	if (!verdict_equal(got, claim->verdict))
		report_verdicts(&claim->group, claim->verdict, got);
	return verdict_equal(got, claim->verdict);
}

static void check_row(struct case_list *list, const struct group_case *row, const char *name)
{
	const struct pmu *pmu = list->context;

	report_result(text_add(TEXT(192), "model result, %s: %s", pmu->name, name),
		      case_claims(row, row->scope == CPU_WIDE_ONLY, model_agrees, list->context));
}

static void count_row(struct case_list *list, const struct group_case *row, const char *name)
{
	(void)row;
	(void)name;
	++*(int *)list->context;
}

int main(void)
{
	const struct pmu *const described[] = { &p5_pmu, &p5_mmx_pmu };
	int count = 0;

	require_pmu("pentium");
	for (size_t i = 0; i < ARRAY_SIZE(described); i++)
		list_cases(&(struct case_list){ described[i]->name, count_row, &count });
	/* Not "pentium": a model result must not pass for a test of the kernel. */
	report_start(p5_pmu.family, count);
	for (size_t i = 0; i < ARRAY_SIZE(described); i++)
		list_cases(
			&(struct case_list){ described[i]->name, check_row, (void *)described[i] });
	report_finish();
}
