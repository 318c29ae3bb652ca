/* SPDX-License-Identifier: GPL-2.0-only */
/* Event codes for the POWER rows. They share nothing with model/, which they are to check. */
#ifndef PMU_LIB_POWERPC_EVENTS_H
#define PMU_LIB_POWERPC_EVENTS_H

#include "lib/cases.h"

/* Lists of PMUs, which join by standing side by side. Each stands for its followers too. */
#define ON_POWER8 "power8 "
#define ON_POWER9 "power9 "
#define ON_POWER10_DRIVER "power10 "
#define ON_ISAV3 "isav3 "
/* The counters and the shared fields are the hardware's, so the generic driver has them too. */
#define ON_POWER10 "power10 " ON_ISAV3
#define FROM_POWER9 "power9 " ON_POWER10
#define FROM_POWER8 "power8 " FROM_POWER9

#define MARK (1ULL << 8)
#define UNIT(value) ((u64)(value) << 12)
#define PMC(value) ((u64)(value) << 16)
#define CACHE_SEL(value) ((u64)(value) << 20)
#define SAMPLE_MODE(value) ((u64)(value) << 24)
#define THRESH_SEL(value) ((u64)(value) << 29)
#define THRESH_STOP(value) ((u64)(value) << 32)
#define THRESH_START(value) ((u64)(value) << 36)
#define IFM(value) ((u64)(value) << 60)
#define BHRB (1ULL << 62)
#define EBB (1ULL << 63)

/* POWER8 and POWER9. POWER10 takes it from config1. */
#define THRESH_CMP(value) ((u64)(value) << 40)

/* POWER10. */
#define RADIX_SCOPE(value) ((u64)(value) << 9)
#define L2L3_SEL(value) ((u64)(value) << 40)

/* A plain event on one of PMC1-4, or on any of them for 0. It has no alternative code. */
#define EVENT_ON(pmc) (PMC(pmc) | 0xf8)

#define ANY_PMC_CYCLES 0x1e
#define ANY_PMC_INSTRUCTIONS 0x2
#define PMC5_INSTRUCTIONS 0x500fa
#define PMC6_CYCLES 0x600f4

#define EBB_LEADER (MEMBER_PINNED | MEMBER_EXCLUSIVE)

/*
 * For a field that events with the bits @base must agree on: each bit of @mask, from each side
 * of @value, and the field on every pair of counters.
 */
static inline void add_shared_field(struct case_list *list, const char *field, u64 base, u64 mask,
				    u64 value)
{
	for_each_bit(bit, mask) {
		u64 other = base | (value ^ BIT(bit));

		add_case(list,
			 CONFLICT(EVENT_ON(1) | other, EVENT_ON(2) | base | value,
				  EVENT_ON(2) | other),
			 "%s %#llx conflicts with %#llx", field, FIELD_GET(mask, other),
			 FIELD_GET(mask, value));
	}
	for (int a = 0; a <= 4; a++) {
		for (int b = a ? a + 1 : 0; b <= 4; b++) {
			u64 other = base | (value ^ BIT(lowest_bit(mask)));

			add_case(list,
				 CONFLICT(EVENT_ON(a) | base | value, EVENT_ON(b) | other,
					  EVENT_ON(b) | base | value),
				 "pmc=%d and pmc=%d share %s", a, b, field);
		}
	}
}

#endif
