// SPDX-License-Identifier: GPL-2.0-only
/* Every PMU that has a description. */
#include "model/powerpc/power.h"
#include "model/x86/p5.h"
#include "model/x86/x86.h"

const struct pmu *const pmus[] = {
	&power8_pmu,  &power9_pmu,	&power9_dd21_pmu, &power9_dd22_pmu,
	&power10_pmu, &power10_dd1_pmu, &power11_pmu,	  &p5_pmu,
	&p5_mmx_pmu,  &p6_pmu,		&knc_pmu,	  NULL,
};
