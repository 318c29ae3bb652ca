/* SPDX-License-Identifier: GPL-2.0-only */
/* The verdict that a correct driver gives, worked out from a PMU's description. */
#ifndef PMU_MODEL_SOLVER_H
#define PMU_MODEL_SOLVER_H

#include "model/pmu.h"

#define NO_COUNTER (-1)

struct solution {
	struct verdict verdict;

	/* On a refusal. */
	const struct rule *rule;
	int rule_index; /* in pmu->rules */
	u64 involved; /* a smallest set of members that breaks the rule */
	u32 contested; /* for the counter rules: the counters that they can use */

	/* Rules that applied to a member that opened, as a set of indexes. */
	u64 rules_kept;

	u64 undescribed; /* of the members that were tried, those about which it guessed */

	/*
	 * For each member that opened, or is involved: the code that counts it. For each that
	 * opened: its counter, or NO_COUNTER for software members and disabled siblings.
	 */
	u64 codes[GROUP_MAX_MEMBERS];
	signed char counters[GROUP_MAX_MEMBERS];
};

/* Rules set aside, with which to reason about a driver that has a defect. */
struct relaxations {
	u64 admitted; /* members that open whatever they break */
	const struct rule *waived;
	bool no_equivalents;
	u64 misreadings; /* the known defects, as a set of indexes, whose .misreads applies */
};

void solve(const struct pmu *pmu, const struct group *group, struct solution *solution);
void solve_with(const struct pmu *pmu, const struct group *group,
		const struct relaxations *relaxations, struct solution *solution);

struct verdict model_verdict(const struct pmu *pmu, const struct group *group);

/* What rules can read about one member of a group. FLAG_PMU_FULL is left to the solver. */
void member_inputs(const struct pmu *pmu, const struct group *group, int index,
		   u64 inputs[NR_INPUTS]);

/* The members about which the description can only guess, as a set. */
u64 undescribed_members(const struct pmu *pmu, const struct group *group);

/* Appends the broken rule in plain words, with the members and values that clash. */
const char *solution_explain(struct text *text, const struct pmu *pmu, const struct group *group,
			     const struct solution *solution);

#define EXPLANATION_SIZE 2048

#endif
