/* SPDX-License-Identifier: GPL-2.0-only */
/* Finding a code and a counter for each event, such that no two want one resource differently. */
#ifndef PMU_MODEL_PLACEMENT_H
#define PMU_MODEL_PLACEMENT_H

#include "model/pmu.h"

/* One way to count an event, and what it needs. Sets of rules are by index in pmu->rules. */
struct way {
	u64 words[NR_WORDS];
	u32 counters;
	u64 shares; /* each RULE_SHARED that it takes part in */
	u64 needs_partner; /* each RULE_PARTNER that it falls under... */
	u64 is_partner; /* ...and those that it satisfies */
};

struct demand {
	int member; /* index in the group */
	int nr_ways;
	struct way ways[PMU_MAX_EQUIVALENTS];
};

/* One more than can ever fit. */
#define MAX_DEMANDS (PMU_MAX_COUNTERS + 1)

struct placement {
	const struct way *ways[MAX_DEMANDS];
	u8 owners[PMU_MAX_COUNTERS]; /* for each counter, 1 + the index of its demand, or 0 */
};

void way_init(struct way *way, const struct pmu *pmu, const u64 words[NR_WORDS], u64 group_rules);

/* The rules among @enforced on whose field the two disagree. */
u64 ways_clash(const struct pmu *pmu, const struct way *a, const struct way *b, u64 enforced);

/*
 * Places the demands in the set @wanted under the shared and partner rules in @enforced.
 * Earlier demands keep their earlier ways where they can.
 */
bool place(const struct pmu *pmu, const struct demand *demands, u64 wanted, u64 enforced,
	   struct placement *placement);

#endif
