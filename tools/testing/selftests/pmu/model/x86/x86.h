/* SPDX-License-Identifier: GPL-2.0-only */
/* The x86 PMUs that Linux has a driver for, and the rules that they share. */
#ifndef PMU_MODEL_X86_X86_H
#define PMU_MODEL_X86_X86_H

#include "model/common_rules.h"

#define X86_EVENT GENMASK_ULL(7, 0)

#define FROM_SOURCE(source) BITS_IN_RANGE(INPUT_SOURCE, ~0ULL, source, source, false)

#define MEMBER_EXCLUDE_ANY \
	(MEMBER_EXCLUDE_LEVELS | MEMBER_EXCLUDE_IDLE | MEMBER_EXCLUDE_HOST | MEMBER_EXCLUDE_GUEST)

/* clang-format off */
#define X86_FIELDS \
	PARAMS({ "event", X86_EVENT, INPUT_CODE, "the event, which alone decides the counter" }, \
	{ "umask", GENMASK_ULL(15, 8), INPUT_CODE, "the unit mask" }, \
	{ "edge", BIT(18), INPUT_CODE, "count each start of the condition, not its cycles" }, \
	{ "inv", BIT(23), INPUT_CODE, "invert the comparison with cmask" }, \
	{ "cmask", GENMASK_ULL(31, 24), INPUT_CODE, "count the cycles with at least this many events" })

#define X86_EDGE_GROUPS \
	"{cycles,instructions}", "{dummy,branches,branch-misses}", \
	"{L1-dcache-load-misses,iTLB-load-misses}", "{msr/tsc/}", "{cycles,instructions,msr/tsc/}", \
	"{msr/tsc/,cycles}", "{cycles/period=100000,branch_type=any/,dummy}"
/* clang-format on */

/* A row of a table of cache events, for an operation that makes no sense. */
#define NO_SUCH_OPERATION                          \
	{                                          \
		CODE_MEANINGLESS, CODE_MEANINGLESS \
	}

/* The msr PMU's, which is there beside every core PMU. */
extern const struct rule x86_rule_msr_excludes, x86_rule_msr_sampling;

extern const struct rule x86_rule_meaningless;

/* All the rules of a PMU whose only shared resource is its counters. */
extern const struct rule *const x86_rules[];

extern const struct pmu p6_pmu, knc_pmu, zen_pmu, fam15h_pmu, pentium_pmu, tsc_pmu;

#endif
