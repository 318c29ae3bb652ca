// SPDX-License-Identifier: GPL-2.0-only
#include <string.h>

#include "model/placement.h"

struct search {
	const struct pmu *pmu;
	const struct demand *demands;
	u64 wanted;
	u64 enforced;
	struct placement *placement;
};

void way_init(struct way *way, const struct pmu *pmu, const u64 words[NR_WORDS], u64 group_rules)
{
	memcpy(way->words, words, sizeof(way->words));
	way->counters = pmu_counters(pmu, words);
	way->shares = 0;
	way->needs_partner = 0;
	way->is_partner = 0;
	for_each_bit(i, group_rules) {
		const struct rule *rule = pmu->rules[i];

		if (!match_holds(&rule->when, words))
			continue;
		if (rule->kind == RULE_SHARED) {
			way->shares |= BIT(i);
		} else {
			way->needs_partner |= BIT(i);
			way->is_partner |= term_holds(&rule->test, words) ? BIT(i) : 0;
		}
	}
}

u64 ways_clash(const struct pmu *pmu, const struct way *a, const struct way *b, u64 enforced)
{
	u64 clashes = 0;

	for_each_bit(i, a->shares & b->shares & enforced)
		if (shared_value(pmu->rules[i], a->words) != shared_value(pmu->rules[i], b->words))
			clashes |= BIT(i);
	return clashes;
}

/* Gives a demand a counter, moving others aside where they have a choice (bipartite matching). */
static bool seat(struct placement *placement, int demand, u32 *tried)
{
	u32 counters = placement->ways[demand]->counters;

	for_each_bit(counter, counters) {
		if (!placement->owners[counter]) {
			placement->owners[counter] = demand + 1;
			return true;
		}
	}
	for_each_bit(counter, counters & ~*tried) {
		*tried |= BIT(counter);
		if (seat(placement, placement->owners[counter] - 1, tried)) {
			placement->owners[counter] = demand + 1;
			return true;
		}
	}
	return false;
}

static bool agrees_with_earlier(const struct search *search, int demand)
{
	const struct way *const *ways = search->placement->ways;

	for_each_bit(earlier, search->wanted & (BIT(demand) - 1))
		if (ways_clash(search->pmu, ways[earlier], ways[demand], search->enforced))
			return false;
	return true;
}

static bool partners_present(const struct search *search)
{
	u64 needed = 0, present = 0;

	for_each_bit(demand, search->wanted) {
		needed |= search->placement->ways[demand]->needs_partner;
		present |= search->placement->ways[demand]->is_partner;
	}
	return !(needed & ~present & search->enforced);
}

static bool place_from(const struct search *search, int first)
{
	struct placement *placement = search->placement;
	int demand = next_bit(search->wanted, first);
	u8 owners[PMU_MAX_COUNTERS];

	if (demand >= MAX_DEMANDS)
		return partners_present(search);

	memcpy(owners, placement->owners, sizeof(owners));
	for (int i = 0; i < search->demands[demand].nr_ways; i++) {
		u32 tried = 0;

		placement->ways[demand] = &search->demands[demand].ways[i];
		if (agrees_with_earlier(search, demand) && seat(placement, demand, &tried) &&
		    place_from(search, demand + 1))
			return true;
		memcpy(placement->owners, owners, sizeof(owners));
	}
	return false;
}

bool place(const struct pmu *pmu, const struct demand *demands, u64 wanted, u64 enforced,
	   struct placement *placement)
{
	const struct search search = { pmu, demands, wanted, enforced, placement };

	memset(placement->owners, 0, sizeof(placement->owners));
	return place_from(&search, 0);
}
