/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Builds all that a review needs, and makes a failure of each error or warning that the base lacks:
 *
 *   kernels.c      the base and the working tree, for each architecture that has a machine
 *   compile.c      the changed code that those kernels lack (absent_code.c)
 *   kernels.c      both again, with more options, if a guest can then run some of that code
 *
 * The earlier commits of a series go through the first two steps.
 */
#ifndef PMU_REVIEW_BUILDS_BUILDS_H
#define PMU_REVIEW_BUILDS_BUILDS_H

#include "pmu-review/builds/kernels.h"

/* An architecture has its usual kernels, and perhaps one more pair. */
#define MAX_KERNELS 12

struct builds {
	struct kernels kernels[MAX_KERNELS]; /* those without .settings come first */
	int count;
	bool all_commits_built; /* or failed to: none was left out */
};

/*
 * Returns false if the working tree does not build for some machine, and exits if the base does
 * not. Otherwise it tells the files of the base's patch in which kernels they are.
 */
bool builds_make(struct builds *builds, const struct options *options, struct series *series);

/* Returns the usual kernels of a machine. */
const struct kernels *builds_for(const struct builds *builds, const struct machine *machine);

#endif
