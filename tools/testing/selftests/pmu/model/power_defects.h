/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef PMU_MODEL_POWER_DEFECTS_H
#define PMU_MODEL_POWER_DEFECTS_H

#include "model/defects.h"

extern const struct defect power9_partner_not_required, power9_partner_blocks_alternatives;

/* Its rows of the table of defects, each followed by a comma. */
#define POWER_DEFECTS &power9_partner_not_required, &power9_partner_blocks_alternatives,

#endif
