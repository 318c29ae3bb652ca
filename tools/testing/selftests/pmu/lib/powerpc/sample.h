/* SPDX-License-Identifier: GPL-2.0-only */
/* A seeded sample of the random sweep's groups, for the tests that enable them. */
#ifndef PMU_LIB_POWERPC_SAMPLE_H
#define PMU_LIB_POWERPC_SAMPLE_H

#include "model/solver.h"

/*
 * Calls @visit on @each accepted groups that are safe to enable, for every number of counters
 * from one to all. A --sweep above the default raises @each in proportion.
 */
void sampled_groups(const struct pmu *pmu, int each,
		    void (*visit)(const struct group *group, const struct solution *solution));

#endif
