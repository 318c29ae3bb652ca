// SPDX-License-Identifier: GPL-2.0-only
/* Every PMU that has a description. */
#include "model/power.h"

const struct pmu *const pmus[] = {
	&power8_pmu,  &power9_pmu,	&power9_dd21_pmu, &power9_dd22_pmu,
	&power10_pmu, &power10_dd1_pmu, &power11_pmu,	  NULL,
};
