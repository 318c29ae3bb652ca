/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * These functions read the control registers from a sample's extended registers, which needs
 * neither root nor a kernel option. The group must have a "sampler": a member that is sure to
 * overflow, because it counts cycles or instructions.
 */
#ifndef PMU_LIB_POWERPC_SAMPLER_H
#define PMU_LIB_POWERPC_SAMPLER_H

#include "lib/running.h"
#include "model/registers.h"

/* This is long enough for the group to start and close between samples, so they cannot storm. */
#define SAMPLER_PERIOD 300000

/* This is the layout of PERF_SAMPLE_BRANCH_STACK in a sample. */
struct branch_stack {
	u64 nr;
	struct perf_branch_entry entries[64];
};

/* Call this first. It returns why no sample will show the registers of @pmu, or NULL. */
const char *sampler_setup(const struct pmu *pmu);

/* This is one of those reasons. Unlike the others it blocks a case; see report_blocked(). */
extern const char samples_locked_down[];

/* Like sampler_setup(), for tests of branch stacks. It skips or blocks their cases if it must. */
void require_branch_samples(const struct pmu *pmu);

/* Returns the index of the group's sampler, or -1 if it has none or samples do not work here. */
int sampler_of(const struct group *group);

/* Adds a sampler at the end of the group, if it has none and the model finds room for one. */
void sampler_add(struct group *group);

/* Like group_start(), but the group's sampler takes samples, if it has one. */
bool sampler_start(struct session *session, const struct group *group);

/*
 * Waits for a new sample, and returns its registers and, unless @branches is NULL, its branch
 * stack. If none comes, it fails the case and returns false.
 */
bool sampler_read(const struct session *session, struct registers *registers,
		  struct branch_stack *branches);

/* Like sampler_read(), but it starts with the samples that are already in the buffer. */
bool sampler_next(const struct session *session, struct registers *registers,
		  struct branch_stack *branches);

#endif
