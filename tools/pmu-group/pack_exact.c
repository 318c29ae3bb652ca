// SPDX-License-Identifier: GPL-2.0-only
/* The best packing of a few events, by dynamic programming over their subsets. */
#include <stdlib.h>

#include "pmu-group/pack.h"
#include "pmu-group/util.h"

/* More than any number of groups, each of which costs 1. */
#define COST_OF_LEAVING_OUT (PACK_EXACT_EVENTS + 1)

struct subset {
	unsigned short cost;
	unsigned short first_bin; /* the one with its lowest event, or 0 if that is left out */
};

static bool arrange_set(const struct pool *pool, u32 set, struct bin *bin)
{
	bin->count = 0;
	for_each_bit(event, set)
		bin->events[bin->count++] = (short)event;
	return arrange(pool, bin);
}

static struct subset best_for(u32 set, const struct subset *best, const bool *opens)
{
	u32 lowest = set & -set, others = set & ~lowest, with = others;
	struct subset found = { best[others].cost + COST_OF_LEAVING_OUT, 0 };

	do {
		if (opens[lowest | with] && best[others & ~with].cost + 1 < found.cost)
			found = (struct subset){ best[others & ~with].cost + 1, lowest | with };
		with = (with - 1) & others;
	} while (with != others);
	return found;
}

void pack_exactly(const struct pool *pool, struct packing *packing)
{
	u32 all = BIT(pool->count) - 1;
	struct subset *best = allocated(calloc(all + 1, sizeof(*best)));
	bool *opens = allocated(calloc(all + 1, sizeof(*opens)));
	u32 bystanders = 0;
	struct bin bin;

	for_each_bit(event, all)
		bystanders |= is_bystander(&pool->events[event]) ? BIT(event) : 0;
	for (u32 set = 1; set <= all; set++) {
		u32 essential = set & ~bystanders;

		/* A search for an order that has failed need not fail again for each bystander. */
		if (!essential || essential == set || opens[essential])
			opens[set] = arrange_set(pool, set, &bin);
		best[set] = best_for(set, best, opens);
	}
	for (u32 set = all; set; set &= ~(best[set].first_bin ?: set & -set)) {
		if (best[set].first_bin && arrange_set(pool, best[set].first_bin, &bin))
			packing_add_bin(packing, &bin);
		else
			packing_leave_out(packing, lowest_bit(set));
	}
	free(best);
	free(opens);
}
