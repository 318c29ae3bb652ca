// SPDX-License-Identifier: GPL-2.0-only
#include "lib/arm64/rows.h"
#include "lib/report.h"
#include "model/arm64/defects.h"

/* No fixed counter can take this event. */
#define EVENT(...) RAW(PMUV3_STALL_FRONTEND, __VA_ARGS__)
#define CYCLES(...) HARDWARE(PERF_COUNT_HW_CPU_CYCLES, __VA_ARGS__)
#define LONG_EVENT EVENT(.config1 = PMUV3_LONG)
#define LONG_CYCLES CYCLES(.config1 = PMUV3_LONG)
#define TASK_CLOCK SOFTWARE(PERF_COUNT_SW_TASK_CLOCK)
#define TRACE MEMBER(SOURCE_CS_ETM, 0)

#define MAX_REPEATS 4

struct repeat {
	int times;
	struct member member;
};

/* A row whose groups are written as runs of one event: { { 6, EVENT() }, { 1, CYCLES() } }. */
struct sized_case {
	const char *name;
	struct repeat refused[MAX_REPEATS];
	int error;
	struct repeat accepted[MAX_REPEATS];
	enum case_scope scope;
	bool twin_per_task;
	bool ordered;
	const struct defect *defect;
	bool inapplicable;
};

static bool expand(struct member members[CASE_MAX_MEMBERS], const struct repeat *repeats)
{
	int count = 0;

	for (const struct repeat *repeat = repeats; repeat < repeats + MAX_REPEATS; repeat++) {
		if (count + repeat->times > CASE_MAX_MEMBERS)
			return false;
		for (int i = 0; i < repeat->times; i++)
			members[count++] = repeat->member;
	}
	return true;
}

static void add_sized_cases(struct case_list *list, const struct sized_case *rows, size_t count)
{
	for (const struct sized_case *sized = rows; sized < rows + count; sized++) {
		struct group_case row = {
			.error = sized->error,
			.scope = sized->scope,
			.twin_per_task = sized->twin_per_task,
			.ordered = sized->ordered,
			.defect = sized->defect ? sized->defect->name : NULL,
		};

		if (sized->inapplicable)
			continue;
		if (!expand(row.refused, sized->refused) || !expand(row.accepted, sized->accepted))
			report_skip_all(
				"this PMU has more counters than the %d members of a row can fill",
				CASE_MAX_MEMBERS);
		add_case(list, &row, "%s", sized->name);
	}
}

static void add_counter_rows(struct case_list *list, int counters, int cycle_counters)
{
	const struct sized_case rows[] = {
		{
			.name = text_add(TEXT(64), "%d events fit, and one more does not",
					 counters),
			.refused = { { counters + 1, EVENT() } },
			.accepted = { { counters, EVENT() } },
			.error = EINVAL,
		},
		{
			.name = "the cycle counter takes cycles, and nothing else",
			.refused = { { counters, EVENT() }, { 1, EVENT() } },
			.accepted = { { counters, EVENT() }, { 1, CYCLES() } },
			.error = EINVAL,
			.inapplicable = !cycle_counters,
		},
		{
			.name = "the raw code for cycles has the cycle counter too",
			.refused = { { 1, RAW(PMUV3_CPU_CYCLES) }, { counters + 1, EVENT() } },
			.accepted = { { 1, RAW(PMUV3_CPU_CYCLES) }, { counters, EVENT() } },
			.error = EINVAL,
			.ordered = true,
			.inapplicable = !cycle_counters,
		},
		{
			.name = "without the cycle counter, cycles take an event counter",
			.refused = { { counters, EVENT() }, { 1, CYCLES() } },
			.accepted = { { counters - 1, EVENT() }, { 1, CYCLES() } },
			.error = EINVAL,
			.inapplicable = cycle_counters,
		},
		{
			.name = "further cycle events take event counters",
			.refused = { { counters + cycle_counters + 1, CYCLES() } },
			.accepted = { { counters + cycle_counters, CYCLES() } },
			.error = EINVAL,
		},
		{
			.name = "a software sibling takes no counter",
			.refused = { { counters, EVENT() }, { 1, EVENT() } },
			.accepted = { { counters, EVENT() }, { 2, TASK_CLOCK } },
			.error = EINVAL,
		},
		{
			.name = "a software leader does not lift the limit",
			.refused = { { 1, TASK_CLOCK }, { counters + 1, EVENT() } },
			.accepted = { { 1, TASK_CLOCK }, { counters, EVENT() } },
			.error = EINVAL,
			.ordered = true,
		},
		{
			.name = "a running leader needs a counter",
			.refused = { { 1, EVENT(.flags = MEMBER_ENABLED) }, { counters, EVENT() } },
			.accepted = { { 1, EVENT(.flags = MEMBER_ENABLED) },
				      { counters - 1, EVENT() } },
			.error = EINVAL,
			.ordered = true,
		},
		{
			.name = "a stopped leader needs a counter",
			.refused = { { 1, EVENT(.flags = MEMBER_DISABLED) },
				     { counters, EVENT() } },
			.accepted = { { 1, EVENT(.flags = MEMBER_DISABLED) },
				      { counters - 1, EVENT() } },
			.error = EINVAL,
			.ordered = true,
			.defect = &pmuv3_stopped_leader,
		},
	};

	add_sized_cases(list, rows, ARRAY_SIZE(rows));
}

/* A pair is an even counter and the one after it. */
static void add_chained_rows(struct case_list *list, int counters, int cycle_counters)
{
	const int pairs = counters / 2, spare = counters % 2;
	const struct sized_case rows[] = {
		{
			.name = text_add(TEXT(64),
					 "%d chained 64-bit events fit, and one more does not",
					 pairs),
			.refused = { { pairs + 1, LONG_EVENT } },
			.accepted = { { pairs, LONG_EVENT } },
			.error = EINVAL,
		},
		{
			.name = "chained events leave only the cycle counter",
			.refused = { { pairs, LONG_EVENT }, { spare, EVENT() }, { 1, EVENT() } },
			.accepted = { { pairs, LONG_EVENT }, { spare, EVENT() }, { 1, CYCLES() } },
			.error = EINVAL,
			.ordered = spare,
			.inapplicable = !cycle_counters,
		},
		{
			.name = "half a pair is no use to a chained event",
			.refused = { { 2 * pairs - 1, EVENT() }, { 1, LONG_EVENT } },
			.accepted = { { 2 * pairs - 1, EVENT() }, { 1, EVENT() } },
			.error = EINVAL,
			.ordered = spare,
		},
		{
			.name = "the last whole pair takes a chained event",
			.accepted = { { 2 * pairs - 2, EVENT() }, { 1, LONG_EVENT } },
		},
		{
			.name = "only the first 64-bit cycle event needs no pair",
			.refused = { { pairs + 2, LONG_CYCLES } },
			.accepted = { { pairs + 1, LONG_CYCLES } },
			.error = EINVAL,
			.inapplicable = !cycle_counters,
		},
		{
			.name = "without the cycle counter, 64-bit cycles need a pair",
			.refused = { { pairs + 1, LONG_CYCLES } },
			.accepted = { { pairs, LONG_CYCLES } },
			.error = EINVAL,
			.inapplicable = cycle_counters,
		},
	};

	add_sized_cases(list, rows, ARRAY_SIZE(rows));
}

static void add_wide_counter_rows(struct case_list *list, int counters, int cycle_counters)
{
	const struct sized_case rows[] = {
		{
			.name = text_add(TEXT(64),
					 "%d unchained 64-bit events fit, and one more does not",
					 counters),
			.refused = { { counters + 1, LONG_EVENT } },
			.accepted = { { counters, LONG_EVENT } },
			.error = EINVAL,
		},
		{
			.name = "the last counter takes a 64-bit event",
			.refused = { { counters, EVENT() }, { 1, LONG_EVENT } },
			.accepted = { { counters - 1, EVENT() }, { 1, LONG_EVENT } },
			.error = EINVAL,
		},
		{
			.name = "64-bit cycle events take one counter each",
			.refused = { { counters + cycle_counters + 1, LONG_CYCLES } },
			.accepted = { { counters + cycle_counters, LONG_CYCLES } },
			.error = EINVAL,
		},
	};

	add_sized_cases(list, rows, ARRAY_SIZE(rows));
}

/* User space reads a counter with one instruction, so it cannot have a pair. */
static void add_user_access_rows(struct case_list *list, bool chains, int cycle_counters)
{
	const u64 long_user = PMUV3_LONG | PMUV3_USER_ACCESS;
	const struct sized_case rows[] = {
		{
			.name = "user access needs a task",
			.refused = { { 1, EVENT(.config1 = PMUV3_USER_ACCESS) } },
			.accepted = { { 1, EVENT(.config1 = PMUV3_USER_ACCESS) } },
			.error = EINVAL,
			.scope = CPU_WIDE_ONLY,
			.twin_per_task = true,
		},
		{
			.name = "a chained event cannot have user access",
			.refused = { { 1, EVENT(.config1 = long_user) } },
			.accepted = { { 1, EVENT(.config1 = PMUV3_USER_ACCESS) } },
			.error = EOPNOTSUPP,
			.scope = PER_TASK_ONLY,
			.inapplicable = !chains,
		},
		{
			.name = "64-bit cycles with user access need the cycle counter",
			.refused = { { 1, CYCLES() }, { 1, CYCLES(.config1 = long_user) } },
			.accepted = { { 1, CYCLES(.config1 = long_user) }, { 1, CYCLES() } },
			.error = EINVAL,
			.scope = PER_TASK_ONLY,
			.ordered = true,
			.inapplicable = !chains || !cycle_counters,
		},
		{
			.name = "without the cycle counter, 64-bit cycles cannot have user access",
			.refused = { { 1, CYCLES(.config1 = long_user) } },
			.accepted = { { 1, CYCLES(.config1 = PMUV3_USER_ACCESS) } },
			.error = EOPNOTSUPP,
			.scope = PER_TASK_ONLY,
			.inapplicable = !chains || cycle_counters,
		},
		{
			.name = "any 64-bit counter can have user access",
			.accepted = { { cycle_counters, CYCLES() },
				      { 1, CYCLES(.config1 = long_user) },
				      { 1, EVENT(.config1 = long_user) } },
			.scope = PER_TASK_ONLY,
			.inapplicable = chains,
		},
	};

	add_sized_cases(list, rows, ARRAY_SIZE(rows));
}

static void add_attribute_rows(struct case_list *list, const struct pmuv3 *pmu)
{
	const u64 highest = FIELD_PREP(PMUV3_THRESHOLD, pmu->threshold_max);
	const u64 too_high = FIELD_PREP(PMUV3_THRESHOLD, pmu->threshold_max + 1);
	const struct sized_case rows[] = {
		{
			.name = "CHAIN is no event of its own",
			.refused = { { 1, RAW(PMUV3_CHAIN) } },
			.accepted = { { 1, EVENT() } },
			.error = EINVAL,
			.defect = pmu->shows_lone_chain ? &pmuv3_lone_chain : NULL,
		},
		{
			.name = text_add(TEXT(64), "a threshold is at most %llu",
					 pmu->threshold_max),
			.refused = { { 1, EVENT(.config1 = too_high) } },
			.accepted = { { 1, EVENT(.config1 = highest) } },
			.error = EINVAL,
			/* Or the field cannot hold a value that this PMU would refuse. */
			.inapplicable = pmu->driver_lacks_thresholds || highest == PMUV3_THRESHOLD,
		},
		{
			.name = "the cycle counter has no threshold",
			.refused = { { pmu->counters, EVENT() },
				     { 1, CYCLES(.config1 = highest) } },
			.accepted = { { pmu->counters, EVENT() }, { 1, CYCLES() } },
			.error = EINVAL,
			.inapplicable = !highest || pmu->avoids_cycle_counter,
		},
		{
			.name = "idle time cannot be excluded",
			.refused = { { 1, EVENT(.flags = MEMBER_EXCLUDE_IDLE) } },
			.accepted = { { 1, EVENT() } },
			.error = EOPNOTSUPP,
		},
		{
			.name = "a branch stack needs branch records",
			.refused = { { 1, CYCLES(.period = BIT(30),
						 .branch_filter = PERF_SAMPLE_BRANCH_ANY |
								  PERF_SAMPLE_BRANCH_USER) } },
			.accepted = { { 1, CYCLES(.period = BIT(30)) } },
			.error = EOPNOTSUPP,
			.inapplicable = pmu->branch_records,
		},
		{
			.name = "there is no event for reference cycles",
			.refused = { { 1, HARDWARE(PERF_COUNT_HW_REF_CPU_CYCLES) } },
			.accepted = { { 1, CYCLES() } },
			.error = ENOENT,
		},
	};

	add_sized_cases(list, rows, ARRAY_SIZE(rows));
}

void pmuv3_rows(struct case_list *list, const struct pmuv3 *pmu)
{
	const int cycle_counters = !pmu->avoids_cycle_counter;

	add_counter_rows(list, pmu->counters, cycle_counters);
	if (pmu->chains)
		add_chained_rows(list, pmu->counters, cycle_counters);
	else
		add_wide_counter_rows(list, pmu->counters, cycle_counters);
	if (pmu->user_access)
		add_user_access_rows(list, pmu->chains, cycle_counters);
	add_attribute_rows(list, pmu);
}

void cs_etm_rows(struct case_list *list, const struct pmuv3 *pmu)
{
	const int beside_cycles = pmu->counters - pmu->avoids_cycle_counter;
	const struct sized_case rows[] = {
		{
			.name = "a group has one trace event, which cycles may join",
			.refused = { { 2, TRACE } },
			.accepted = { { 1, TRACE }, { 1, CYCLES() } },
			.error = EBUSY,
		},
		{
			.name = "a software leader has one trace sibling",
			.refused = { { 1, TASK_CLOCK }, { 2, TRACE } },
			.accepted = { { 1, TASK_CLOCK }, { 1, TRACE }, { 1, TASK_CLOCK } },
			.error = EBUSY,
			.ordered = true,
		},
		{
			.name = "a trace leader takes no counter, and adds none",
			.refused = { { 1, TRACE },
				     { 1, CYCLES() },
				     { beside_cycles + 1, EVENT() } },
			.accepted = { { 1, TRACE }, { 1, CYCLES() }, { beside_cycles, EVENT() } },
			.error = EINVAL,
			.ordered = true,
		},
		{
			.name = "a trace sibling joins a full group",
			.refused = { { 1, CYCLES() }, { beside_cycles, EVENT() }, { 1, EVENT() } },
			.accepted = { { 1, CYCLES() }, { beside_cycles, EVENT() }, { 1, TRACE } },
			.error = EINVAL,
			.ordered = true,
		},
	};

	add_sized_cases(list, rows, ARRAY_SIZE(rows));
}
