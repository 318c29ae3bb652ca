/* SPDX-License-Identifier: GPL-2.0-only */
/* Shares out the programs of some runs among jobs, and gives each job its settings and timeout. */
#ifndef PMU_RUN_JOB_LIST_H
#define PMU_RUN_JOB_LIST_H

#include "pmu-run/job.h"

struct job_list {
	struct job **items;
	int count;
};

/* Adds the jobs of @count runs that go side by side. None of them is started. */
void job_list_fill(struct job_list *jobs, struct run *runs, int count);

/* Returns how many jobs this host can run at once. */
int host_cores(void);

#endif
