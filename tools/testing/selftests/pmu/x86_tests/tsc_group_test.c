// SPDX-License-Identifier: GPL-2.0-only
/* The msr PMU's tsc event reads a free-running counter: it takes none, and has no controls. */
#include "lib/x86/events.h"

#define WATCH(n) MEMBER(SOURCE_BREAKPOINT, 0x10000 + 8 * (n))
#define FOUR_WATCHES PARAMS(WATCH(0), WATCH(1), WATCH(2), WATCH(3))
#define FOUR_TSCS PARAMS(TSC, TSC, TSC, TSC)

/* CPU-wide breakpoints would take debug registers from every other process. */
static const struct group_case cases[] = {
	{
		.name = "sixteen tsc events share a group",
		.accepted = { FOUR_TSCS, FOUR_TSCS, FOUR_TSCS, FOUR_TSCS },
	},
	{
		.name = "tsc leads and joins software events",
		.accepted = { TSC, SOFTWARE(PERF_COUNT_SW_PAGE_FAULTS),
			      SOFTWARE(PERF_COUNT_SW_CPU_CLOCK) },
	},
	{
		.name = "tsc leads and joins a breakpoint",
		.accepted = { TSC, WATCH(0) },
		.scope = PER_TASK_ONLY,
	},
	{
		.name = "tsc takes none of the four debug registers",
		.refused = { TSC, FOUR_WATCHES, WATCH(4) },
		.accepted = { TSC, FOUR_WATCHES, TSC },
		.error = ENOSPC,
		.scope = PER_TASK_ONLY,
		.ordered = true,
	},
	{
		.name = "tsc takes no sample period",
		.refused = { TSC_WITH(.period = 1000000) },
		.accepted = { TSC },
		.error = EINVAL,
	},
	{
		.name = "tsc takes no sample frequency",
		.refused = { TSC_WITH(.period = 100, .flags = MEMBER_FREQ) },
		.accepted = { TSC },
		.error = EINVAL,
	},
	{
		.name = "tsc joins a sampling leader, but only to count",
		.refused = { SOFTWARE(PERF_COUNT_SW_CPU_CLOCK, .period = 1000000),
			     TSC_WITH(.period = 1000000) },
		.accepted = { SOFTWARE(PERF_COUNT_SW_CPU_CLOCK, .period = 1000000), TSC },
		.error = EINVAL,
		.ordered = true,
		.dependent = true,
	},
	{
		.name = "a config past the last MSR is refused",
		.refused = { MEMBER(SOURCE_MSR, 64) },
		.accepted = { TSC },
		.error = EINVAL,
	},
	{
		.name = "config is not cut to 32 bits",
		.refused = { MEMBER(SOURCE_MSR, BIT(32)) },
		.accepted = { TSC },
		.error = EINVAL,
	},
	{
		.name = "only a leader can be pinned",
		.refused = { TSC, TSC_WITH(.flags = MEMBER_PINNED) },
		.accepted = { TSC_WITH(.flags = MEMBER_PINNED), TSC },
		.error = EINVAL,
		.ordered = true,
	},
	{
		.name = "only a leader can be exclusive",
		.refused = { TSC, TSC_WITH(.flags = MEMBER_EXCLUSIVE) },
		.accepted = { TSC_WITH(.flags = MEMBER_EXCLUSIVE), TSC },
		.error = EINVAL,
		.ordered = true,
	},
	{
		.name = "members agree on inherit",
		.refused = { TSC_WITH(.flags = MEMBER_INHERIT), TSC },
		.accepted = { TSC_WITH(.flags = MEMBER_INHERIT),
			      TSC_WITH(.flags = MEMBER_INHERIT) },
		.error = EINVAL,
		.scope = PER_TASK_ONLY,
	},
};

static const struct exclusion {
	const char *name;
	u32 flag;
} exclusions[] = {
	{ "exclude_user", MEMBER_EXCLUDE_USER }, { "exclude_kernel", MEMBER_EXCLUDE_KERNEL },
	{ "exclude_hv", MEMBER_EXCLUDE_HV },	 { "exclude_idle", MEMBER_EXCLUDE_IDLE },
	{ "exclude_host", MEMBER_EXCLUDE_HOST }, { "exclude_guest", MEMBER_EXCLUDE_GUEST },
};

static void list_cases(struct case_list *list)
{
	add_cases(list, cases, ARRAY_SIZE(cases));
	for (size_t i = 0; i < ARRAY_SIZE(exclusions); i++) {
		const char *name = exclusions[i].name;
		u32 flag = exclusions[i].flag;

		add_case(list,
			 ROW(.refused = { TSC_WITH(.flags = flag) }, .error = EINVAL,
			     .accepted = { TSC }),
			 "tsc takes no %s", name);
		add_case(list,
			 ROW(.accepted = { SOFTWARE(PERF_COUNT_SW_DUMMY, .flags = flag), TSC }),
			 "tsc shares a group with an event that has %s", name);
	}
}

CASES_MAIN(list_cases, "tsc")
