// SPDX-License-Identifier: GPL-2.0-only
/* Arm's PMUs. A PMUv3's size is known only at run time, so rows alone test it. */
#include "model/arm64/defects.h"
#include "model/arm64/pmuv3.h"

const struct pmu pmuv3_pmu = {
	.name = "pmuv3",
	.family = "pmuv3",
	.known_defects = KNOWN_DEFECTS(&pmuv3_lone_chain, &pmuv3_stopped_leader),
};

const struct pmu cs_etm_pmu = { .name = "cs_etm", .family = "cs_etm", .beside_core = true };

/* The trace components in the device tree, with or without a driver. */
const struct pmu coresight_pmu = { .name = "coresight",
				   .family = "coresight",
				   .beside_core = true };
