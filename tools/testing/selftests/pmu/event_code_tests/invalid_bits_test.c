// SPDX-License-Identifier: GPL-2.0-only
/* Bits that belong to no field are refused, and so are counters that do not exist. */
#include "lib/powerpc/events.h"

static u64 undefined_bits(const struct case_list *list)
{
	if (cases_for(list, ON_POWER8))
		return GENMASK_ULL(10, 9) | GENMASK_ULL(59, 50);
	if (cases_for(list, ON_POWER9))
		return BIT(9) | GENMASK_ULL(59, 52);
	return 0;
}

static void list_cases(struct case_list *list)
{
	for_each_bit(bit, GENMASK_ULL(61, 0) & ~PMC(0xf)) {
		u64 base = EVENT_ON(4);

		/* Alone, these would make a reserved sample_mode or a malformed thresh_cmp. */
		base |= bit == 28 ? SAMPLE_MODE(1) : 0;
		base |= bit >= 47 && bit <= 49 ? THRESH_CMP(0x60) : 0;

		if (undefined_bits(list) & BIT(bit))
			add_case(list, INVALID(base | BIT(bit), base), "bit %d is undefined", bit);
		else
			add_case(list, VALID(base ^ BIT(bit)), "bit %d is defined", bit);
	}
	for (int pmc = 7; pmc <= 0xf; pmc++) {
		add_case(list, INVALID(PMC(pmc) | 0xf4, PMC6_CYCLES),
			 "there is no PMC%d for cycles", pmc);
		add_case(list, INVALID(PMC(pmc) | 0xfa, PMC5_INSTRUCTIONS),
			 "there is no PMC%d for instructions", pmc);
	}
}

CASES_MAIN(list_cases, FROM_POWER8)
