/* SPDX-License-Identifier: GPL-2.0-only */
/* --group and --groups. We parse, solve and print here; the machine only asks its kernel. */
#ifndef PMU_RUN_USER_GROUPS_H
#define PMU_RUN_USER_GROUPS_H

#include "pmu-run/run.h"

/* Fills each run's groups, or dies naming the line and column of a mistake. */
void user_groups_read(struct run *runs, int count);

/* If the line answers the next group, makes a case of it and counts that in @ktap. */
bool user_groups_answer(struct run *run, const char *line, struct ktap_reader *ktap,
			struct test_case *test, struct text *diagnostics);

#endif
