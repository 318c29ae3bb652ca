/* SPDX-License-Identifier: GPL-2.0-only */
/* Groups near the edges of a PMU's rules. None of them is ever enabled as it opens. */
#ifndef PMU_MODEL_GENERATE_H
#define PMU_MODEL_GENERATE_H

#include "model/pmu.h"

#define MAX_EDGE_GROUPS 64
#define MAX_RANDOM_MEMBERS 7 /* on a PMU with up to six counters */

/* With fewer random groups, some seeds miss a rule by chance. */
#define ENOUGH_FOR_COVERAGE 5000

struct generator {
	const struct pmu *pmu;
	int nr_rules, nr_fields, nr_equivalences, nr_choices, nr_edges, most_members;
	struct group edges[MAX_EDGE_GROUPS];
	u64 edge_filters; /* the bits of branch filters that they use */
	struct group rivals; /* the members of every set */
	u64 edges_at[PMU_MAX_RULES]; /* for each rule, the set of edge groups that it applies to */
};

void generator_init(struct generator *generator, const struct pmu *pmu);

/*
 * Changes one thing at a time in each member of each edge group, in both scopes: every bit of
 * config and config1, every attribute, and every value of each small field. Then it goes through
 * the sequences of each set of rivals.
 */
void systematic_groups(const struct generator *generator,
		       void (*visit)(void *context, const struct group *group), void *context);

/* Group number @index of the sequence for @seed. It depends on nothing else. */
void random_group(const struct generator *generator, u64 seed, u64 index, struct group *group);

/* The bits of config that can be changed without leaving what the model describes. */
u64 changeable_config(const struct member *member);

/* Turns one bit of INPUT_FLAGS on or off, where a member's attributes decide it. */
void toggle_attribute(struct member *member, u64 flag);

#define ATTRIBUTES                                                                              \
	(MEMBER_EXCLUDE_LEVELS | MEMBER_EXCLUDE_IDLE | MEMBER_PINNED | MEMBER_EXCLUSIVE |       \
	 MEMBER_INHERIT | MEMBER_ENABLE_ON_EXEC | MEMBER_FREQ | MEMBER_DISABLED | FLAG_PERIOD | \
	 FLAG_SAMPLE_TYPE | FLAG_BRANCH_STACK)

/* Those that a description may read in .derive, where no rule shows it. */
static inline u64 further_attributes(const struct pmu *pmu)
{
	return (pmu->derive ? MEMBER_PRECISE : 0) | (pmu->atom ? MEMBER_ATOM : 0);
}

/* The bits of a branch filter that every supported kernel knows. */
#define BRANCH_FILTER_BITS GENMASK_ULL(PERF_SAMPLE_BRANCH_TYPE_SAVE_SHIFT, 0)

#endif
