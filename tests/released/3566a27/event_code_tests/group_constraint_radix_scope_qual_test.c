// SPDX-License-Identifier: GPL-2.0-only
/* MMCR1 has one radix_scope_qual bit, so the events on PMC1-4 must agree on it. */
#include "event_code_tests/power_events.h"

#define RADIX_PTE_FROM_L2 (0x14042 | RADIX_SCOPE(1))
#define L1_ICACHE_MISS 0x200fc

static const struct group_case cases[] = {
	{
		.name = "leader r14242 opens, refuses r200fc, then takes r24242",
		.refused = { RAW(0x14242), RAW(0x200fc) },
		.accepted = { RAW(0x14242), RAW(0x24242) },
		.error = EINVAL,
	},
	{
		.name = "sibling must match the leader's radix scope",
		.refused = { RAW(RADIX_PTE_FROM_L2), RAW(L1_ICACHE_MISS) },
		.accepted = { RAW(RADIX_PTE_FROM_L2), RAW(L1_ICACHE_MISS | RADIX_SCOPE(1)) },
		.error = EINVAL,
	},
	{
		.name = "regression d3afd28cd2f3: the radix bit is valid, and shared",
		.refused = { RAW(0x14242), RAW(0x200fc) },
		.accepted = { RAW(0x14242) },
		.error = EINVAL,
	},
	{
		.name = "the fourth member must match too",
		.refused = { RAW(0x102f8), RAW(0x202f8), RAW(0x302f8), RAW(0x400f8) },
		.accepted = { RAW(0x102f8), RAW(0x202f8), RAW(0x302f8), RAW(0x402f8) },
		.error = EINVAL,
		.ordered = true,
	},
};

static void list_cases(struct case_list *list)
{
	add_cases(list, cases, ARRAY_SIZE(cases));
	add_shared_field(list, "radix scope", 0, RADIX_SCOPE(1), 0);
	for (int unit = 0; unit <= 0xf; unit++)
		add_case(list,
			 CONFLICT(RADIX_PTE_FROM_L2, EVENT_ON(2) | UNIT(unit),
				  EVENT_ON(2) | UNIT(unit) | RADIX_SCOPE(1)),
			 "unit %d shares the radix scope", unit);
}

CASE_TABLE(list_cases, ON_POWER10);
