// SPDX-License-Identifier: GPL-2.0-only
/* Every PMU that we know. */
#include "model/powerpc/power.h"

const struct pmu power8_pmu = {
	.name = "power8",
	.family = "power8",
	.driver_name = "POWER8",
	.hwcap2 = POWER_ISA_2_07,
};

const struct pmu power9_pmu = {
	.name = "power9",
	.family = "power9",
	.driver_name = "POWER9",
	.hwcap2 = POWER_ISA_3_0,
};

const struct pmu power10_pmu = {
	.name = "power10",
	.family = "power10",
	.driver_name = "POWER10",
	.hwcap2 = POWER_ISA_3_1,
};

const struct pmu power11_pmu = {
	.name = "power11",
	.family = "power11",
	.follows = &power10_pmu,
	.driver_name = "Power11",
	.hwcap2 = POWER_ISA_3_1,
};

const struct pmu *const pmus[] = { &power8_pmu, &power9_pmu, &power10_pmu, &power11_pmu, NULL };

const struct pmu *pmu_at(int index)
{
	return pmus[index];
}
