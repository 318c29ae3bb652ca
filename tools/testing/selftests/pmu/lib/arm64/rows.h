/* SPDX-License-Identifier: GPL-2.0-only */
/* The rows for a PMUv3, sized by what it has. */
#ifndef PMU_LIB_ARM64_ROWS_H
#define PMU_LIB_ARM64_ROWS_H

#include "lib/arm64/probe.h"
#include "lib/cases.h"

void pmuv3_rows(struct case_list *list, const struct pmuv3 *pmu);

/* Groups that hold a CoreSight trace event too. */
void cs_etm_rows(struct case_list *list, const struct pmuv3 *pmu);

#endif
