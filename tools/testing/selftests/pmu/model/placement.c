// SPDX-License-Identifier: GPL-2.0-only
#include <string.h>

#include "model/placement.h"

struct search {
	const struct pmu *pmu;
	const struct candidate *candidates;
	u64 wanted;
	u64 enforced;
	struct placement *placement;
};

void alternative_init(struct alternative *alternative, const struct pmu *pmu,
		      const u64 inputs[NR_INPUTS], u64 group_rules)
{
	memcpy(alternative->inputs, inputs, sizeof(alternative->inputs));
	alternative->counters = pmu_counters(pmu, inputs);
	alternative->shares = 0;
	alternative->needs_partner = 0;
	alternative->is_partner = 0;
	for_each_bit(i, group_rules) {
		const struct rule *rule = pmu->rules[i];

		if (!match_holds(&rule->when, inputs))
			continue;
		if (rule->kind == RULE_SHARED) {
			alternative->shares |= BIT(i);
		} else {
			alternative->needs_partner |= BIT(i);
			alternative->is_partner |= bit_test_holds(&rule->test, inputs) ? BIT(i) : 0;
		}
	}
}

u64 alternatives_clash(const struct pmu *pmu, const struct alternative *a,
		       const struct alternative *b, u64 enforced)
{
	u64 clashes = 0;

	for_each_bit(i, a->shares & b->shares & enforced)
		if (shared_value(pmu->rules[i], a->inputs) !=
		    shared_value(pmu->rules[i], b->inputs))
			clashes |= BIT(i);
	return clashes;
}

/* Gives a candidate a counter, moving others aside where they have a choice (bipartite matching). */
static bool seat(struct placement *placement, int candidate, u32 *tried)
{
	u32 counters = placement->alternatives[candidate]->counters;

	for_each_bit(counter, counters) {
		if (!placement->owners[counter]) {
			placement->owners[counter] = candidate + 1;
			return true;
		}
	}
	for_each_bit(counter, counters & ~*tried) {
		*tried |= BIT(counter);
		if (seat(placement, placement->owners[counter] - 1, tried)) {
			placement->owners[counter] = candidate + 1;
			return true;
		}
	}
	return false;
}

static bool agrees_with_earlier(const struct search *search, int candidate)
{
	const struct alternative *const *alternatives = search->placement->alternatives;

	for_each_bit(earlier, search->wanted & (BIT(candidate) - 1))
		if (alternatives_clash(search->pmu, alternatives[earlier], alternatives[candidate],
				       search->enforced))
			return false;
	return true;
}

static bool partners_present(const struct search *search)
{
	u64 needed = 0, present = 0;

	for_each_bit(candidate, search->wanted) {
		needed |= search->placement->alternatives[candidate]->needs_partner;
		present |= search->placement->alternatives[candidate]->is_partner;
	}
	return !(needed & ~present & search->enforced);
}

static bool place_from(const struct search *search, int first)
{
	struct placement *placement = search->placement;
	int candidate = next_bit(search->wanted, first);
	u8 owners[PMU_MAX_COUNTERS];

	if (candidate >= MAX_CANDIDATES)
		return partners_present(search);

	memcpy(owners, placement->owners, sizeof(owners));
	for (int i = 0; i < search->candidates[candidate].nr_alternatives; i++) {
		u32 tried = 0;

		placement->alternatives[candidate] = &search->candidates[candidate].alternatives[i];
		if (agrees_with_earlier(search, candidate) && seat(placement, candidate, &tried) &&
		    place_from(search, candidate + 1))
			return true;
		memcpy(placement->owners, owners, sizeof(owners));
	}
	return false;
}

bool place(const struct pmu *pmu, const struct candidate *candidates, u64 wanted, u64 enforced,
	   struct placement *placement)
{
	const struct search search = { pmu, candidates, wanted, enforced, placement };

	memset(placement->owners, 0, sizeof(placement->owners));
	return place_from(&search, 0);
}
