/* SPDX-License-Identifier: GPL-2.0-only */
/* Sorting the groups on which kernel and model differ by cause, and making them small. */
#ifndef PMU_LIB_MISMATCH_H
#define PMU_LIB_MISMATCH_H

#include "model/solver.h"

/* How the two answer the first member on which they differ. */
struct cause {
	const struct rule *rule; /* by which the model refuses it, or NULL */
	int kernel_error; /* 0 if the kernel opens it */
};

struct cause cause_of(const struct solution *model, struct verdict kernel);

static inline bool cause_equal(const struct cause *a, const struct cause *b)
{
	return a->rule == b->rule && a->kernel_error == b->kernel_error;
}

/* Takes members, bits and attributes away for as long as @ask still differs for that cause. */
void shrink_mismatch(const struct pmu *pmu, struct group *group, const struct cause *cause,
		     struct verdict (*ask)(const struct group *group));

#endif
