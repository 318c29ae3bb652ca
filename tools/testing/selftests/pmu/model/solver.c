// SPDX-License-Identifier: GPL-2.0-only
/*
 * Members open one at a time, so a group is accepted if each of its prefixes is. A member must
 * keep the rules that concern it alone, and then find a place beside the members before it.
 */
#include "model/defects.h"
#include "model/placement.h"
#include "model/solver.h"

struct solver {
	const struct pmu *pmu;
	const struct group *group;
	const struct relaxations *relaxations;
	struct solution *solution;

	/* Sets of indexes in pmu->rules, by kind. */
	u64 rules[RULE_COUNTER_COUNT + 1];
	u64 group_rules;

	/* The members that hold a counter, and then the one being opened. */
	struct candidate candidates[MAX_CANDIDATES];
	int nr_held;
	struct placement placement;
};

/* A number for the member's PMU, or 0 for one that perf counts as software, and lets join any. */
static u64 hardware_pmu(const struct member *member)
{
	if (member_is_core(member))
		return SOURCE_RAW | (member->flags & MEMBER_ATOM);
	return member->source >= NR_SOURCES ? member->source : 0;
}

static bool joins_other_pmu(const struct group *group, int index)
{
	const struct member *first = group->members, *member = &group->members[index];

	while (first < member && !hardware_pmu(first))
		first++;
	return hardware_pmu(member) && hardware_pmu(member) != hardware_pmu(first);
}

void member_inputs(const struct pmu *pmu, const struct group *group, int index,
		   u64 inputs[NR_INPUTS])
{
	const struct member *member = &group->members[index], *leader = &group->members[0];
	u64 flags = member->flags;

	inputs[INPUT_CODE] = member->config;
	if (member_is_core(member))
		flags |= pmu_code(pmu, member, &inputs[INPUT_CODE]);
	flags |= group->cpu_wide ? FLAG_CPU_WIDE : 0;
	flags |= index ? FLAG_SIBLING : 0;
	flags |= member->period ? FLAG_PERIOD : 0;
	flags |= member->sample_type ? FLAG_SAMPLE_TYPE : 0;
	flags |= member->branch_filter ? FLAG_BRANCH_STACK : 0;
	flags |= (member->flags ^ leader->flags) & MEMBER_INHERIT ? FLAG_INHERIT_DIFFERS : 0;
	flags |= index && member->flags & MEMBER_DISABLED ? FLAG_HOLDS_NOTHING : 0;
	flags |= joins_other_pmu(group, index) ? FLAG_OTHER_PMU : 0;
	flags |= member->source >= NR_SOURCES ? FLAG_UNDESCRIBED : 0;
	if (member->source == SOURCE_HARDWARE && member->config >= PERF_COUNT_HW_MAX)
		flags |= FLAG_MEANINGLESS;

	inputs[INPUT_FLAGS] = flags;
	inputs[INPUT_CONFIG1] = member->config1;
	inputs[INPUT_SOURCE] = member->source;
	inputs[INPUT_BRANCH_FILTER] = member->branch_filter & ~PERF_SAMPLE_BRANCH_PLM_ALL;
	inputs[INPUT_LEADER_FLAGS] = leader->flags;
	inputs[INPUT_CODE_VS_LEADER] = member->config ^ leader->config;
	inputs[INPUT_TRAITS] = 0;
	inputs[INPUT_COUNTERS] = 0;
	if (pmu->derive && member_is_core(member))
		pmu->derive(pmu, group, index, inputs);
	else if (pmu->derive_outside && !member_is_core(member))
		pmu->derive_outside(group, index, inputs);
}

u64 undescribed_members(const struct pmu *pmu, const struct group *group)
{
	u64 inputs[NR_INPUTS], members = 0;

	for (int i = 0; i < group->count; i++) {
		member_inputs(pmu, group, i, inputs);
		members |= inputs[INPUT_FLAGS] & FLAG_UNDESCRIBED ? BIT(i) : 0;
	}
	return members;
}

static void refuse(struct solver *solver, int rule_index, u64 involved)
{
	struct solution *solution = solver->solution;

	solution->rule_index = rule_index;
	solution->rule = solver->pmu->rules[rule_index];
	solution->verdict.error = solution->rule->error ? solution->rule->error : EINVAL;
	solution->involved = involved;
}

static bool keeps_member_rules(struct solver *solver, int index, const u64 inputs[NR_INPUTS],
			       u64 *kept)
{
	bool core = member_is_core(&solver->group->members[index]);

	for_each_bit(i, solver->rules[RULE_MEMBER]) {
		const struct rule *rule = solver->pmu->rules[i];

		if (!(core || rule->any_source) || !match_holds(&rule->when, inputs))
			continue;
		if (bit_test_holds(&rule->test, inputs)) {
			refuse(solver, i, BIT(index));
			return false;
		}
		*kept |= BIT(i);
	}
	return true;
}

static void add_demand(struct solver *solver, int index, u64 inputs[NR_INPUTS])
{
	struct candidate *candidate = &solver->candidates[solver->nr_held];
	u64 codes[PMU_MAX_EQUIVALENTS];

	candidate->member = index;
	candidate->nr_alternatives = pmu_equivalents(solver->pmu, inputs[INPUT_CODE],
						     solver->group->cpu_wide, codes);
	if (solver->relaxations->no_equivalents)
		candidate->nr_alternatives = 1;
	for (int i = 0; i < candidate->nr_alternatives; i++) {
		inputs[INPUT_CODE] = codes[i];
		alternative_init(&candidate->alternatives[i], solver->pmu, inputs,
				 solver->group_rules);
	}
}

static bool fits(const struct solver *solver, u64 wanted, u64 enforced, struct placement *placement)
{
	return place(solver->pmu, solver->candidates, wanted, enforced, placement);
}

/* Drops each candidate without which the rest still do not fit. The newest always stays. */
static u64 smallest_misfit(const struct solver *solver, u64 enforced)
{
	u64 wanted = GENMASK_ULL(solver->nr_held, 0);
	struct placement scratch;

	for (int i = solver->nr_held - 1; i >= 0; i--)
		if (!fits(solver, wanted & ~BIT(i), enforced, &scratch))
			wanted &= ~BIT(i);
	return wanted;
}

static u64 members_of(const struct solver *solver, u64 candidates)
{
	u64 members = 0;

	for_each_bit(i, candidates)
		members |= BIT(solver->candidates[i].member);
	return members;
}

static void blame_counters(struct solver *solver)
{
	u64 misfit = smallest_misfit(solver, 0);
	u32 counters = 0;
	int kind;

	for_each_bit(i, misfit)
		for (int alternative = 0; alternative < solver->candidates[i].nr_alternatives;
		     alternative++)
			counters |= alternative_reach(
				&solver->candidates[i].alternatives[alternative]);
	kind = counters & (counters - 1) || !solver->rules[RULE_COUNTER_TAKEN] ?
		       RULE_COUNTER_COUNT :
		       RULE_COUNTER_TAKEN;
	refuse(solver, lowest_bit(solver->rules[kind]), members_of(solver, misfit));
	solver->solution->contested = counters;
}

/* The rules that a placement found without them turns out to break. */
static u64 rules_broken(const struct solver *solver, const struct placement *placement)
{
	u64 broken = 0, needed = 0, present = 0;

	for (int i = 0; i <= solver->nr_held; i++) {
		needed |= placement->alternatives[i]->needs_partner;
		present |= placement->alternatives[i]->is_partner;
		broken |= registers_exhausted(solver->pmu, placement, i, BIT(i) - 1,
					      solver->group_rules);
	}
	return broken | (needed & ~present);
}

/* Enforces the rules one by one, and blames the one with which the group stops fitting. */
static void blame(struct solver *solver)
{
	u64 all = GENMASK_ULL(solver->nr_held, 0), enforced = 0, misfit;
	struct placement loose, tighter;
	int rule;

	if (!fits(solver, all, 0, &loose)) {
		blame_counters(solver);
		return;
	}
	for (;;) {
		rule = lowest_bit(rules_broken(solver, &loose));
		enforced |= BIT(rule);
		if (!fits(solver, all, enforced, &tighter))
			break;
		loose = tighter;
	}
	misfit = smallest_misfit(solver, enforced);
	refuse(solver, rule, members_of(solver, misfit));
	for_each_bit(i, misfit)
		solver->solution->codes[solver->candidates[i].member] =
			loose.alternatives[i]->inputs[INPUT_CODE];
}

/* The rules between members that the newest one had to keep. */
static u64 group_rules_kept(const struct solver *solver, const struct placement *placement)
{
	const struct alternative *newest = placement->alternatives[solver->nr_held];
	u64 kept = newest->needs_partner & ~newest->is_partner;
	u32 taken = 0;

	for (int i = 0; i < solver->nr_held; i++)
		kept |= newest->shares & placement->alternatives[i]->shares;
	for (int counter = 0; counter < solver->pmu->nr_counters; counter++)
		taken |= placement->owners[counter] ? BIT(counter) : 0;
	/* It took the last counter that it could use. */
	if (solver->nr_held && !(newest->counters & ~taken))
		kept |= solver->rules[newest->counters & (newest->counters - 1) ?
					      RULE_COUNTER_COUNT :
					      RULE_COUNTER_TAKEN];
	return kept;
}

static bool open_member(struct solver *solver, int index)
{
	const struct member *member = &solver->group->members[index];
	bool admitted = solver->relaxations->admitted & BIT(index);
	struct placement placement;
	u64 inputs[NR_INPUTS], kept = 0;
	bool placed;

	member_inputs(solver->pmu, solver->group, index, inputs);
	for_each_bit(i, member_is_core(member) ? solver->relaxations->misreadings : 0)
		solver->pmu->known_defects[i]->misreads(solver->pmu, member, inputs);
	solver->solution->undescribed |= inputs[INPUT_FLAGS] & FLAG_UNDESCRIBED ? BIT(index) : 0;
	inputs[INPUT_FLAGS] |= solver->nr_held >= solver->pmu->nr_counters ? FLAG_PMU_FULL : 0;
	solver->solution->codes[index] = inputs[INPUT_CODE];
	solver->solution->counters[index] = NO_COUNTER;
	if (!admitted && !keeps_member_rules(solver, index, inputs, &kept))
		return false;

	if (member_is_core(member) && !(inputs[INPUT_FLAGS] & FLAG_NEEDS_NOTHING)) {
		add_demand(solver, index, inputs);
		placed = fits(solver, GENMASK_ULL(solver->nr_held, 0),
			      admitted ? 0 : solver->group_rules, &placement);
		if (!placed) {
			blame(solver);
			return false;
		}
		kept |= group_rules_kept(solver, &placement);
		if (!(inputs[INPUT_FLAGS] & FLAG_HOLDS_NOTHING)) {
			solver->placement = placement;
			solver->nr_held++;
		} else {
			solver->solution->codes[index] =
				placement.alternatives[solver->nr_held]->inputs[INPUT_CODE];
		}
	}
	solver->solution->rules_kept |= kept;
	return true;
}

static void record_placement(const struct solver *solver)
{
	struct solution *solution = solver->solution;

	/* Downwards, so that a pair goes by its first counter. */
	for (int counter = solver->nr_held ? solver->pmu->nr_counters : 0; counter--;) {
		int candidate = solver->placement.owners[counter] - 1, member;

		if (candidate < 0)
			continue;
		member = solver->candidates[candidate].member;
		solution->counters[member] = (signed char)counter;
		if (!(solution->involved & BIT(member)))
			solution->codes[member] =
				solver->placement.alternatives[candidate]->inputs[INPUT_CODE];
	}
}

void solve_with(const struct pmu *pmu, const struct group *group,
		const struct relaxations *relaxations, struct solution *solution)
{
	struct solver solver;

	/* No initialiser: clearing the candidates would cost more than most solutions. */
	solver.pmu = pmu;
	solver.group = group;
	solver.relaxations = relaxations;
	solver.solution = solution;
	solver.nr_held = 0;
	for (size_t kind = 0; kind < ARRAY_SIZE(solver.rules); kind++)
		solver.rules[kind] = 0;
	for (int i = 0; pmu->rules[i]; i++)
		if (pmu->rules[i] != relaxations->waived)
			solver.rules[pmu->rules[i]->kind] |= BIT(i);
	solver.group_rules = solver.rules[RULE_SHARED] | solver.rules[RULE_PARTNER];

	solution->verdict = (struct verdict){};
	solution->rule = NULL;
	solution->rule_index = -1;
	solution->involved = 0;
	solution->contested = 0;
	solution->rules_kept = 0;
	solution->undescribed = 0;
	while (solution->verdict.opened < group->count &&
	       open_member(&solver, solution->verdict.opened))
		solution->verdict.opened++;
	record_placement(&solver);
}

void solve(const struct pmu *pmu, const struct group *group, struct solution *solution)
{
	static const struct relaxations none;

	solve_with(pmu, group, &none, solution);
}

struct verdict model_verdict(const struct pmu *pmu, const struct group *group)
{
	struct solution solution;

	solve(pmu, group, &solution);
	return solution.verdict;
}
