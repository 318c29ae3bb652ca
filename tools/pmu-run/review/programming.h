/* SPDX-License-Identifier: GPL-2.0-only */
/* The counters and registers that a kernel gave a running group: showing them, and comparing them. */
#ifndef PMU_RUN_REVIEW_PROGRAMMING_H
#define PMU_RUN_REVIEW_PROGRAMMING_H

#include "model/registers.h"
#include "pmu-run/run.h"

struct programming {
	char *group;
	bool cpu_wide;
	struct registers registers;
	u32 counters[GROUP_MAX_MEMBERS]; /* from 1, or 0 if none or unknown */
};

/* Takes what follows PROGRAMMED_LINE: into the run's log, or else as its .programming. */
void programming_line(struct run *run, const char *line);

/* Appends diagnostics. @model may be NULL. */
void programming_describe(struct text *text, const struct pmu *model, const struct group *group,
			  const struct programming *programming);

/* Reports each kind of change once, and returns how many kinds there are. */
int programming_compare(const struct run *old, const struct run *new);

#endif
