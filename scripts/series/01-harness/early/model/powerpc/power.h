/* SPDX-License-Identifier: GPL-2.0-only */
/* What the descriptions of POWER8 and later have in common. */
#ifndef PMU_MODEL_POWERPC_POWER_H
#define PMU_MODEL_POWERPC_POWER_H

#include "model/pmu.h"

/* AT_HWCAP2 of a CPU that runs as that level of the ISA, or a later one. */
#define POWER_ISA_2_07 0x80000000
#define POWER_ISA_3_0 0x00800000
#define POWER_ISA_3_1 0x00040000

extern const struct pmu power8_pmu, power9_pmu, power10_pmu, power11_pmu;

#endif
