// SPDX-License-Identifier: GPL-2.0-only
/* When each known defect of the PMUv3 driver shows. In all of them it opens too much. */
#include "model/arm64/defects.h"
#include "model/arm64/pmuv3.h"

/* Thresholds came after the fix, so with them the defect's return is a failure. */
static void lone_chain(const struct pmu *pmu, const struct member *member, u64 inputs[NR_INPUTS])
{
	if (pmu->features & PMUV3_IGNORES_THRESHOLDS &&
	    (member->config & PMUV3_EVENT) == PMUV3_CHAIN && member->source == SOURCE_RAW)
		inputs[INPUT_CODE] = PMUV3_STALL_FRONTEND;
}

static void stopped_leader(const struct pmu *pmu, const struct member *member,
			   u64 inputs[NR_INPUTS])
{
	(void)pmu;
	if ((member->flags & (MEMBER_DISABLED | MEMBER_ENABLE_ON_EXEC)) == MEMBER_DISABLED)
		inputs[INPUT_FLAGS] |= FLAG_NEEDS_NOTHING;
}

const struct defect pmuv3_lone_chain = {
	.name = "pmuv3-lone-chain",
	.text = "the driver opens a CHAIN event that has no counter to extend, and never runs it",
	.fixed_in = "6.2", /* commit 853e2dac25c1 */
	.reproducer = "{r1e}",
	.misreads = lone_chain,
};

const struct defect pmuv3_stopped_leader = {
	.name = "pmuv3-stopped-leader",
	.text = "the driver sets no counter aside for a stopped leader, and so opens a group that can never run",
	/* With the usual six event counters. */
	.reproducer = "{cpu/config=0x23,disabled=1/,r23,r23,r23,r23,r23,r23}",
	.misreads = stopped_leader,
};
