// SPDX-License-Identifier: GPL-2.0-only
/*
 * Members open one at a time, so a group is accepted if each of its prefixes is. A member must
 * keep the rules that concern it alone, and then find a place beside the members before it.
 */
#include "model/placement.h"
#include "model/solver.h"

struct solver {
	const struct pmu *pmu;
	const struct group *group;
	const struct departures *departures;
	struct solution *solution;

	/* Sets of indexes in pmu->rules, by kind. */
	u64 rules[RULE_COUNTER_COUNT + 1];
	u64 group_rules;

	/* The members that hold a counter, and then the one being opened. */
	struct demand demands[MAX_DEMANDS];
	int nr_held;
	struct placement placement;
};

void member_words(const struct pmu *pmu, const struct group *group, int index, u64 words[NR_WORDS])
{
	const struct member *member = &group->members[index], *leader = &group->members[0];
	u64 facts = member->flags;

	words[WORD_CODE] = member->config;
	if (member_is_core(member))
		facts |= pmu_code(pmu, member, &words[WORD_CODE]);
	facts |= group->cpu_wide ? FACT_CPU_WIDE : 0;
	facts |= index ? FACT_SIBLING : 0;
	facts |= member->period ? FACT_PERIOD : 0;
	facts |= member->sample_type ? FACT_SAMPLE_TYPE : 0;
	facts |= member->branch_filter ? FACT_BRANCH_STACK : 0;
	facts |= (member->flags ^ leader->flags) & MEMBER_INHERIT ? FACT_INHERIT_DIFFERS : 0;

	words[WORD_FACTS] = facts;
	words[WORD_CONFIG1] = member->config1;
	words[WORD_SOURCE] = member->source;
	words[WORD_BRANCH_FILTER] = member->branch_filter & ~PERF_SAMPLE_BRANCH_PLM_ALL;
	words[WORD_LEADER_FLAGS] = leader->flags;
	words[WORD_CODE_VS_LEADER] = member->config ^ leader->config;
}

static void refuse(struct solver *solver, int rule_index, u64 involved)
{
	struct solution *solution = solver->solution;

	solution->rule_index = rule_index;
	solution->rule = solver->pmu->rules[rule_index];
	solution->verdict.error = solution->rule->error ? solution->rule->error : EINVAL;
	solution->involved = involved;
}

static bool keeps_member_rules(struct solver *solver, int index, const u64 words[NR_WORDS],
			       u64 *kept)
{
	bool core = member_is_core(&solver->group->members[index]);

	for_each_bit(i, solver->rules[RULE_MEMBER]) {
		const struct rule *rule = solver->pmu->rules[i];

		if (!(core || rule->any_source) || !match_holds(&rule->when, words))
			continue;
		if (term_holds(&rule->test, words)) {
			refuse(solver, i, BIT(index));
			return false;
		}
		*kept |= BIT(i);
	}
	return true;
}

static void add_demand(struct solver *solver, int index, u64 words[NR_WORDS])
{
	struct demand *demand = &solver->demands[solver->nr_held];
	u64 codes[PMU_MAX_EQUIVALENTS];

	demand->member = index;
	demand->nr_ways = pmu_equivalents(solver->pmu, words[WORD_CODE], solver->group->cpu_wide,
					  codes);
	if (solver->departures->no_equivalents)
		demand->nr_ways = 1;
	for (int i = 0; i < demand->nr_ways; i++) {
		words[WORD_CODE] = codes[i];
		way_init(&demand->ways[i], solver->pmu, words, solver->group_rules);
	}
}

static bool fits(const struct solver *solver, u64 wanted, u64 enforced, struct placement *placement)
{
	return place(solver->pmu, solver->demands, wanted, enforced, placement);
}

/* Drops each demand without which the rest still do not fit. The newest always stays. */
static u64 smallest_misfit(const struct solver *solver, u64 enforced)
{
	u64 wanted = BITS(0, solver->nr_held);
	struct placement scratch;

	for (int i = solver->nr_held - 1; i >= 0; i--)
		if (!fits(solver, wanted & ~BIT(i), enforced, &scratch))
			wanted &= ~BIT(i);
	return wanted;
}

static u64 members_of(const struct solver *solver, u64 demands)
{
	u64 members = 0;

	for_each_bit(i, demands)
		members |= BIT(solver->demands[i].member);
	return members;
}

static void blame_counters(struct solver *solver)
{
	u64 misfit = smallest_misfit(solver, 0);
	u32 counters = 0;
	int kind;

	for_each_bit(i, misfit)
		for (int way = 0; way < solver->demands[i].nr_ways; way++)
			counters |= solver->demands[i].ways[way].counters;
	kind = counters & (counters - 1) ? RULE_COUNTER_COUNT : RULE_COUNTER_TAKEN;
	refuse(solver, lowest_bit(solver->rules[kind]), members_of(solver, misfit));
	solver->solution->contested = counters;
}

/* The rules that a placement found without them turns out to break. */
static u64 rules_broken(const struct solver *solver, const struct placement *placement)
{
	u64 broken = 0, needed = 0, present = 0;

	for (int i = 0; i <= solver->nr_held; i++) {
		needed |= placement->ways[i]->needs_partner;
		present |= placement->ways[i]->is_partner;
		for (int j = 0; j < i; j++)
			broken |= ways_clash(solver->pmu, placement->ways[i], placement->ways[j],
					     solver->group_rules);
	}
	return broken | (needed & ~present);
}

/* Enforces the rules one by one, and blames the one with which the group stops fitting. */
static void blame(struct solver *solver)
{
	u64 all = BITS(0, solver->nr_held), enforced = 0, misfit;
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
		solver->solution->codes[solver->demands[i].member] =
			loose.ways[i]->words[WORD_CODE];
}

/* The rules between members that the newest one had to keep. */
static u64 group_rules_kept(const struct solver *solver, const struct placement *placement)
{
	const struct way *newest = placement->ways[solver->nr_held];
	u64 kept = newest->needs_partner & ~newest->is_partner;
	u32 taken = 0;

	for (int i = 0; i < solver->nr_held; i++)
		kept |= newest->shares & placement->ways[i]->shares;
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
	bool admitted = solver->departures->admitted & BIT(index);
	struct placement placement;
	u64 words[NR_WORDS], kept = 0;
	bool placed;

	member_words(solver->pmu, solver->group, index, words);
	words[WORD_FACTS] |= solver->nr_held >= solver->pmu->nr_counters ? FACT_PMU_FULL : 0;
	solver->solution->codes[index] = words[WORD_CODE];
	solver->solution->counters[index] = NO_COUNTER;
	if (!admitted && !keeps_member_rules(solver, index, words, &kept))
		return false;

	if (member_is_core(member)) {
		add_demand(solver, index, words);
		placed = fits(solver, BITS(0, solver->nr_held), admitted ? 0 : solver->group_rules,
			      &placement);
		if (!placed) {
			blame(solver);
			return false;
		}
		kept |= group_rules_kept(solver, &placement);
		/* A disabled sibling must fit as it opens, but holds nothing afterwards. */
		if (!index || !(member->flags & MEMBER_DISABLED)) {
			solver->placement = placement;
			solver->nr_held++;
		} else {
			solver->solution->codes[index] =
				placement.ways[solver->nr_held]->words[WORD_CODE];
		}
	}
	solver->solution->rules_kept |= kept;
	return true;
}

static void record_placement(const struct solver *solver)
{
	struct solution *solution = solver->solution;

	for (int counter = 0; solver->nr_held && counter < solver->pmu->nr_counters; counter++) {
		int demand = solver->placement.owners[counter] - 1, member;

		if (demand < 0)
			continue;
		member = solver->demands[demand].member;
		solution->counters[member] = (signed char)counter;
		if (!(solution->involved & BIT(member)))
			solution->codes[member] = solver->placement.ways[demand]->words[WORD_CODE];
	}
}

void solve_with(const struct pmu *pmu, const struct group *group,
		const struct departures *departures, struct solution *solution)
{
	struct solver solver;

	/* No initialiser: clearing the demands would cost more than most solutions. */
	solver.pmu = pmu;
	solver.group = group;
	solver.departures = departures;
	solver.solution = solution;
	solver.nr_held = 0;
	for (size_t kind = 0; kind < ARRAY_SIZE(solver.rules); kind++)
		solver.rules[kind] = 0;
	for (int i = 0; pmu->rules[i]; i++)
		if (pmu->rules[i] != departures->waived)
			solver.rules[pmu->rules[i]->kind] |= BIT(i);
	solver.group_rules = solver.rules[RULE_SHARED] | solver.rules[RULE_PARTNER];

	solution->verdict = (struct verdict){};
	solution->rule = NULL;
	solution->rule_index = -1;
	solution->involved = 0;
	solution->contested = 0;
	solution->rules_kept = 0;
	while (solution->verdict.opened < group->count &&
	       open_member(&solver, solution->verdict.opened))
		solution->verdict.opened++;
	record_placement(&solver);
}

void solve(const struct pmu *pmu, const struct group *group, struct solution *solution)
{
	static const struct departures none;

	solve_with(pmu, group, &none, solution);
}

struct verdict model_verdict(const struct pmu *pmu, const struct group *group)
{
	struct solution solution;

	solve(pmu, group, &solution);
	return solution.verdict;
}
