/* SPDX-License-Identifier: GPL-2.0-only */
/* Event codes and config1 fields of Arm's PMUv3. */
#ifndef PMU_MODEL_ARM64_PMUV3_H
#define PMU_MODEL_ARM64_PMUV3_H

#include "model/pmu.h"

#define PMUV3_EVENT GENMASK_ULL(15, 0)

#define PMUV3_INST_RETIRED 0x08
#define PMUV3_CPU_CYCLES 0x11
#define PMUV3_CHAIN 0x1e
#define PMUV3_STALL_FRONTEND 0x23

#define PMUV3_LONG BIT(0)
#define PMUV3_USER_ACCESS BIT(1)
#define PMUV3_THRESHOLD GENMASK_ULL(16, 5)

#define PMUV3_MAX_COUNTERS 31

/* The cycle counter comes first, as it does when the driver chooses. */
#define PMUV3_CYCLE_COUNTER BIT(0)
#define PMUV3_EVENT_COUNTERS(count) GENMASK_ULL(count, 1)

#define PMUV3_CHAINS FEATURE(0) /* a 64-bit event takes a pair of counters */
#define PMUV3_AVOIDS_CYCLE_COUNTER FEATURE(1)
#define PMUV3_IGNORES_THRESHOLDS FEATURE(2) /* the driver is older than that field */
#define PMUV3_INSTRUCTION_COUNTER \
	FEATURE(3) /* the description does not cover it, nor branch records */
#define PMUV3_IGNORES_USER_ACCESS FEATURE(4) /* the driver is older than rdpmc, of Linux 5.17 */
#define PMUV3_THRESHOLD_MAX GENMASK_ULL(43, 32) /* a field of the features */

extern const struct pmu pmuv3_pmu, pmuv3p5_pmu, cs_etm_pmu, coresight_pmu;
extern const struct pmu neoverse_n1_pmu, neoverse_v1_pmu, neoverse_n2_pmu, neoverse_n3_pmu,
	neoverse_v3_pmu;

#endif
