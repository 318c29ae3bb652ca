// SPDX-License-Identifier: GPL-2.0-only
/* Exactly when each known defect of the POWER drivers shows. */
#include "model/powerpc/defects.h"
#include "model/powerpc/power.h"
#include "model/solver.h"

/* Solves the members up to @index, taking those before it as open. */
static void solve_prefix(const struct pmu *pmu, struct group *group, int index,
			 struct relaxations relaxations, struct solution *solution)
{
	group->count = index + 1;
	relaxations.admitted = BIT(index) - 1;
	solve_with(pmu, group, &relaxations, solution);
}

/*
 * Whether the driver has to search among alternatives to open member @index. It remembers the
 * alternative that it gave each member as that opened, and tries those codes first.
 */
static bool searches_alternatives(const struct pmu *pmu, const struct group *group, int index)
{
	struct relaxations relaxations = { .waived = &power9_rule_l2l3_partner };
	struct solution solution;
	struct group remembered;

	group_copy(&remembered, group);
	for (int i = 1; i < index; i++) {
		u64 code, codes[PMU_MAX_EQUIVALENTS];

		if (!member_is_core(&group->members[i]) ||
		    pmu_code(pmu, &group->members[i], &code) ||
		    pmu_equivalents(pmu, code, group->cpu_wide, codes) == 1)
			continue;
		solve_prefix(pmu, &remembered, i, relaxations, &solution);
		remembered.members[i].source = SOURCE_RAW;
		remembered.members[i].config = solution.codes[i];
	}
	relaxations.no_equivalents = true;
	solve_prefix(pmu, &remembered, index, relaxations, &solution);
	return solution.verdict.error;
}

/* How many L2/L3 events the driver weighs as member @index opens, and how many are on PMC4. */
static int count_l2l3(const struct pmu *pmu, const struct group *group, int index, int *on_pmc4)
{
	const struct rule *partner = &power9_rule_l2l3_partner;
	u64 inputs[NR_INPUTS];
	int count = 0;

	*on_pmc4 = 0;
	for (int i = 0; i <= index; i++) {
		const struct member *member = &group->members[i];

		if (!member_is_core(member) || (i && i < index && member->flags & MEMBER_DISABLED))
			continue;
		member_inputs(pmu, group, i, inputs);
		if (match_holds(&partner->when, inputs)) {
			count++;
			*on_pmc4 += bit_test_holds(&partner->test, inputs);
		}
	}
	return count;
}

/* Whether member @index is sound but for the partner rule, and needs an alternative. */
static bool fits_by_alternatives(const struct pmu *pmu, const struct group *group, int index)
{
	struct solution solution;
	struct group prefix;

	group_copy(&prefix, group);
	solve_prefix(pmu, &prefix, index,
		     (struct relaxations){ .waived = &power9_rule_l2l3_partner }, &solution);
	return !solution.verdict.error && searches_alternatives(pmu, group, index);
}

static bool partner_not_required(const struct pmu *pmu, const struct group *group, int index)
{
	int on_pmc4;

	return count_l2l3(pmu, group, index, &on_pmc4) && !on_pmc4 &&
	       fits_by_alternatives(pmu, group, index);
}

static bool partner_blocks_alternatives(const struct pmu *pmu, const struct group *group, int index)
{
	int on_pmc4;

	return count_l2l3(pmu, group, index, &on_pmc4) > 1 && on_pmc4 &&
	       fits_by_alternatives(pmu, group, index);
}

const struct defect power9_partner_not_required = {
	.name = "power9-partner-not-required",
	.text = "once it needs an alternative code, the driver accepts an L2/L3 event that has no partner on PMC4",
	.reproducer = "{r200f2,r260a0}",
	.triggers = partner_not_required,
};

const struct defect power9_partner_blocks_alternatives = {
	.name = "power9-partner-blocks-alternatives",
	.text = "with two L2/L3 events in the group, the driver finds no alternative code",
	.reproducer = "{r460a0,r260a0,r200f2}",
	.triggers = partner_blocks_alternatives,
	.error = EINVAL,
};
