/* SPDX-License-Identifier: GPL-2.0-only */
/* A target is a PMU of this guest's board: its record, joined with what sysfs says of it. */
#ifndef DEVICE_TESTS_TARGETS_H
#define DEVICE_TESTS_TARGETS_H

#include "model/group.h"
#include "pmu-run/guest/described_pmus.h"

struct pool {
	const struct described_pool *described;
	int nr_counters; /* measured, if the record does not say */
	int nr_events, nr_conflicts;
	struct member events[MAX_POOL_EVENTS];
	struct member conflicts[MAX_CONFLICTS];
};

struct target {
	struct described_pmu described;
	const char *name; /* in sysfs; NULL if it did not register */
	int nr_pools;
	struct pool pools[MAX_POOLS];

	/* If the laws cannot be tried on it, this says why. An event may be to blame. */
	char problem[480];
	struct member culprit;
};

extern struct target *targets;
extern int nr_targets;

#define for_each_target(pos) \
	for (const struct target *pos = targets; (pos) < targets + nr_targets; (pos)++)
#define for_each_pool(pos, target)                     \
	for (const struct pool *pos = (target)->pools; \
	     (pos) < (target)->pools + (target)->nr_pools; (pos)++)

/* Fills in the list. Skips the program if that stays empty. */
void find_targets(void);

/* Moves us to the CPU on which the target counts now, and makes groups count there. */
void move_to_target(const struct target *target);

/* Returns event number @index of a pool. After the last they start again. */
struct member pool_event(const struct pool *pool, int index);

/* Adds the first @count of those to @group. */
void add_pool_events(struct group *group, const struct pool *pool, int count);

/*
 * Returns events for every counter of @pool, and then those that fill each other pool. So one more
 * event finds no counter even if it may take another pool's, as cycles often may.
 */
struct group full_group(const struct target *target, const struct pool *pool);

#endif
