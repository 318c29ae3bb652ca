// SPDX-License-Identifier: GPL-2.0-only
/* When each known defect of the PMUv3 driver shows. In all of them it opens too much. */
#include "model/arm64/defects.h"
#include "model/arm64/pmuv3.h"

static bool is_chain(const struct pmu *pmu, const struct group *group, int index)
{
	(void)pmu;
	return group->members[index].source == SOURCE_RAW &&
	       group->members[index].config == PMUV3_CHAIN;
}

static bool joins_stopped_leader(const struct pmu *pmu, const struct group *group, int index)
{
	const struct member *leader = &group->members[0];

	(void)pmu;
	return index && member_is_core(leader) && member_is_core(&group->members[index]) &&
	       (leader->flags & (MEMBER_DISABLED | MEMBER_ENABLE_ON_EXEC)) == MEMBER_DISABLED;
}

const struct defect pmuv3_lone_chain = {
	.name = "pmuv3-lone-chain",
	.text = "the driver opens a CHAIN event that has no counter to extend, and never runs it",
	.reproducer = "{r1e}",
	.triggers = is_chain,
	.may_refuse = is_chain,
};

const struct defect pmuv3_stopped_leader = {
	.name = "pmuv3-stopped-leader",
	.text = "the driver sets no counter aside for a stopped leader, and so opens a group that can never run",
	/* With the usual six event counters. */
	.reproducer = "{cpu/config=0x23,disabled=1/,r23,r23,r23,r23,r23,r23}",
	.triggers = joins_stopped_leader,
};
