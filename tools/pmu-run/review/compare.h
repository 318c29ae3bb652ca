/* SPDX-License-Identifier: GPL-2.0-only */
/* --compare: what changed between two kernels' verdicts. The model only comments. */
#ifndef PMU_RUN_REVIEW_COMPARE_H
#define PMU_RUN_REVIEW_COMPARE_H

#include "pmu-run/run.h"

/* Prints each kind of change from the first to the second once. OUTCOME_FAILED means that something changed. */
enum outcome compare_runs(struct run sides[2]);

#endif
