/* SPDX-License-Identifier: GPL-2.0-only */
/* Event codes and config1 fields of Arm's PMUv3. */
#ifndef PMU_MODEL_ARM64_PMUV3_H
#define PMU_MODEL_ARM64_PMUV3_H

#include "model/pmu.h"

#define PMUV3_INST_RETIRED 0x08
#define PMUV3_CPU_CYCLES 0x11
#define PMUV3_CHAIN 0x1e
#define PMUV3_STALL_FRONTEND 0x23

#define PMUV3_LONG BIT(0)
#define PMUV3_USER_ACCESS BIT(1)
#define PMUV3_THRESHOLD GENMASK_ULL(16, 5)

#define PMUV3_MAX_COUNTERS 31

extern const struct pmu pmuv3_pmu, cs_etm_pmu, coresight_pmu;

#endif
