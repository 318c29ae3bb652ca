/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef PMU_MODEL_POWERPC_DEFECTS_H
#define PMU_MODEL_POWERPC_DEFECTS_H

#include "model/defects.h"

extern const struct defect power9_partner_not_required, power9_partner_blocks_alternatives;
extern const struct defect power_sdar_mode_merged, power_thresh_ctl_merged, power_thresh_cmp_merged;
extern const struct defect power_cache_sel_merged, power10_thresh_cmp_wraps;
extern const struct defect power10_ebb_loses_mmcr3;
extern const struct defect power_last_branch_filter_wins, power_open_changes_branch_filter;
extern const struct defect power_branch_filter_left_behind;

/* Those of the code that the drivers share from POWER9 on. */
#define POWER_MERGING_DEFECTS                                                               \
	PARAMS(&power_sdar_mode_merged, &power_thresh_ctl_merged, &power_thresh_cmp_merged, \
	       &power_cache_sel_merged, &power_last_branch_filter_wins,                     \
	       &power_open_changes_branch_filter, &power_branch_filter_left_behind)

#endif
