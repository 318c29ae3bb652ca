// SPDX-License-Identifier: GPL-2.0-only
/* The BHRB applies one filter at a time, and knows only some. Nothing here is ever enabled. */
#include "lib/powerpc/events.h"

#define FILTERED(filter) RAW(EVENT_ON(1), .branch_filter = (filter))
#define FILTER(name) PERF_SAMPLE_BRANCH_##name

static const struct group_case cases[] = {
	{
		.name = "privilege levels are not a second filter",
		.accepted = { FILTERED(FILTER(ANY_CALL) | FILTER(PLM_ALL)) },
	},
	{
		.name = "privilege levels alone are no filter",
		.refused = { FILTERED(FILTER(USER)) },
		.accepted = { FILTERED(FILTER(USER) | FILTER(ANY)) },
		.error = EINVAL,
	},
	{
		.name = "a sibling's filter is checked too",
		.refused = { RAW(EVENT_ON(2)), FILTERED(FILTER(ANY_RETURN)) },
		.accepted = { RAW(EVENT_ON(2)), FILTERED(FILTER(ANY_CALL)) },
		.error = EOPNOTSUPP,
		.ordered = true,
		.dependent = true,
	},
	{
		.name = "a good filter does not excuse a conflict",
		.refused = { RAW(EVENT_ON(1)), FILTERED(FILTER(ANY)) },
		.accepted = { RAW(EVENT_ON(2)), FILTERED(FILTER(ANY)) },
		.error = EINVAL,
	},
};

static void add_refused(struct case_list *list, u32 filter, u32 twin)
{
	add_case(list,
		 ROW(.refused = { FILTERED(filter) }, .error = EOPNOTSUPP,
		     .accepted = { FILTERED(twin) }),
		 "branch filter %#x is not supported", filter);
}

static void list_cases(struct case_list *list)
{
	const u32 all = GENMASK_ULL(PERF_SAMPLE_BRANCH_TYPE_SAVE_SHIFT,
				    PERF_SAMPLE_BRANCH_ANY_SHIFT);
	u32 supported = FILTER(ANY) | FILTER(ANY_CALL);

	if (cases_for(list, ON_ISAV3)) {
		for_each_bit(bit, all)
			add_case(list,
				 ROW(.refused = { FILTERED(BIT(bit)) }, .error = EOPNOTSUPP,
				     .accepted = { RAW(EVENT_ON(1)) }),
				 "branch filter %#llx is not supported", BIT(bit));
		return;
	}
	if (cases_for(list, ON_POWER10))
		supported |= FILTER(IND_CALL) | FILTER(COND);

	add_cases(list, cases, ARRAY_SIZE(cases));
	for_each_bit(bit, all & ~supported) {
		add_refused(list, BIT(bit), FILTER(ANY));
		add_refused(list, BIT(bit) | FILTER(ANY), FILTER(ANY));
	}
	for_each_bit(bit, supported) {
		add_case(list, ROW(.accepted = { FILTERED(BIT(bit)) }),
			 "branch filter %#llx is supported", BIT(bit));
		for_each_bit(second, supported & ~GENMASK_ULL(bit, 0))
			add_refused(list, BIT(bit) | BIT(second), BIT(bit));
	}
}

CASES_MAIN(list_cases, FROM_POWER8)
