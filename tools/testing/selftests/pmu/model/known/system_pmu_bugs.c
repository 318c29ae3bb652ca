// SPDX-License-Identifier: GPL-2.0-only
/*
 * This lists the known defects of the system PMUs in drivers/perf (see driver_bugs.h). The functions
 * before the list each pick the groups that one of them concerns.
 */
#include "model/driver_bugs.h"

#define CXL_GROUP GENMASK_ULL(47, 32)
#define DWC_TYPE GENMASK_ULL(19, 16)
#define STARLINK_COUNTERS 16
#define STARLINK_CYCLES 0x58

#define XGENE_PMUS "l3c[0-9]* iob* mc[0-9]* mcb[0-9]*"

/* Linux 6.12 lacks the defect, and we do not know which release brought it. */
#define AFTER_6_12 "6.13"

static bool has_software_leader(const struct group *group)
{
	return group->members[0].source == SOURCE_SOFTWARE;
}

/* The last member is the new one, which DesignWare's check does not look at. */
static bool has_software_among_earlier(const struct group *group)
{
	for (int i = 0; group->count > 2 && i < group->count - 1; i++)
		if (group->members[i].source == SOURCE_SOFTWARE)
			return true;
	return false;
}

static bool overfills_starlink_with_software(const struct group *group)
{
	return group->count > STARLINK_COUNTERS + 1 && has_software_among_earlier(group);
}

static bool has_stopped_leader(const struct group *group)
{
	return !has_software_leader(group) && !(group->members[0].flags & MEMBER_ENABLED);
}

static bool has_several_members(const struct group *group)
{
	return group->count > 1;
}

static bool has_event_twice(const struct group *group)
{
	for (int i = 0; i < group->count; i++)
		for (int j = 0; j < i; j++)
			if (group->members[i].config == group->members[j].config)
				return true;
	return false;
}

static bool is_of_later_cxl_group(const struct member *member)
{
	return member->config & CXL_GROUP;
}

static bool is_lane_event(const struct member *member)
{
	return member->config & DWC_TYPE;
}

static bool is_starlink_cycles(const struct member *member)
{
	return member->config == STARLINK_CYCLES;
}

/* An event that is alone in its group may run beside another group's. */
static bool is_alone_or_repeats_cycles(const struct group *group)
{
	int count = 0;

	for (int i = 0; i < group->count; i++)
		if (is_starlink_cycles(&group->members[i]))
			count++;
	return group->count == 1 || count > 1;
}

static bool has_enabled_member(const struct group *group)
{
	for (int i = 1; i < group->count; i++)
		if (!(group->members[i].flags & MEMBER_DISABLED))
			return true;
	return group->members[0].flags & MEMBER_ENABLED;
}

const struct driver_bug system_pmu_bugs[] = {
	/* The PMU is of no use. */
	{
		.defect = {
			.name = "qcom-l2-does-not-probe",
			.text = "the driver takes its device's wakeup source for a cluster, and gives up",
			.since = AFTER_6_12,
		},
		.symptoms = DOES_NOT_PROBE,
		.devices = "l2cache_*",
	},
	{
		.defect = {
			.name = "smmuv3-leader-counted-twice",
			.text = "with one counter, an event opens only under a software leader",
		},
		.symptoms = ONE_COUNTER_OPENS_NOTHING,
		.devices = "smmuv3_pmcg_*",
	},
	{
		.defect = {
			.name = "dwc-lane-bitmap-unset",
			.text = "a lane event is checked against a bitmap that holds the stack's leftovers",
			.since = AFTER_6_12,
		},
		.symptoms = OPENS_NOTHING,
		.devices = "dwc_rootport_*",
		.concerns = is_lane_event,
	},

	/* Wrong counts. */
	{
		.defect = {
			.name = "cxl-wrong-event-group",
			.text = "every counter is set to the device's first group of events",
			.fixed_in = "7.4 6.12.119", /* commit b22dcc114298 */
		},
		.symptoms = WRONG_SELECTOR,
		.devices = "cxl_pmu_*",
		.concerns = is_of_later_cxl_group,
	},
	{
		.defect = {
			.name = "cxl-keeps-earlier-events",
			.text = "a counter also counts every event that it was set to before",
			.fixed_in = "7.4 6.12.119", /* commit 7406d6cf76b1 */
		},
		.symptoms = WRONG_SELECTOR,
		.devices = "cxl_pmu_*",
	},
	{
		.defect = {
			.name = "tad-restart-loses-count",
			.text = "an event that starts again loses what it had counted",
		},
		.symptoms = WRONG_AFTER_RESTART,
		.devices = "tad",
	},
	{
		.defect = {
			.name = "starlink-takes-other-types",
			.text = "the driver opens an event of any type that no other has taken",
		},
		.symptoms = TAKES_OTHER_TYPES,
		.devices = "starfive_starlink_pmu",
	},
	{
		.defect = {
			.name = "starlink-cycles-share-counter",
			.text = "any number of cycles events run on one counter, which each of them resets",
		},
		.symptoms = RUNS_WITHOUT_COUNTER | OPENS_TOO_MUCH | OPENS_TWO_TOO_MANY,
		.devices = "starfive_starlink_pmu",
		.concerns = is_starlink_cycles,
		.needs = is_alone_or_repeats_cycles,
	},
	{
		.defect = {
			.name = "starlink-runs-without-counter",
			.text = "events beyond the sixteenth run on a counter that does not exist",
		},
		.symptoms = RUNS_WITHOUT_COUNTER,
		.devices = "starfive_starlink_pmu",
	},
	{
		.defect = {
			.name = "cn10k-ddr-leaks-counters",
			.text = "each event with a bad code keeps a counter for good",
			.fixed_in = "7.3", /* commit 9b551a2446b2 */
		},
		.symptoms = LEAKS_COUNTER,
		.devices = "mrvl_ddr_pmu_*",
	},
	{
		.defect = {
			.name = "rockchip-takes-period",
			.text = "an event with a period opens, and takes no sample",
		},
		.symptoms = TAKES_PERIOD,
		.devices = "rockchip_ddr",
	},

	/* Hotplug. */
	{
		.defect = {
			.name = "rockchip-event-stays-behind",
			.text = "an event that was opened off the PMU's CPU stops when its own goes offline",
		},
		.symptoms = STOPS_OFF_CPUMASK,
		.devices = "rockchip_ddr",
	},
	{
		.defect = {
			.name = "alibaba-cpumask-stale",
			.text = "the PMU keeps a CPU that has gone offline, where no new event can open",
		},
		.symptoms = STALE_CPUMASK,
		.devices = "ali_drw_*",
	},

	/* A group opens, and never runs. */
	{
		.defect = {
			.name = "system-pmu-group-too-large",
			.text = "a group takes more events than the device can count at once",
		},
		.symptoms = NEVER_RUNS | OPENS_TOO_MUCH | OPENS_TWO_TOO_MANY,
		.devices = "ccn ccn_* cxl_pmu_* imx[89]_ddr* mrvl_ddr_pmu_* tad " XGENE_PMUS,
	},
	{
		.defect = {
			.name = "hisi-ddrc-same-event-twice",
			.text = "a group takes an event twice, though only one counter has it",
		},
		.symptoms = NEVER_RUNS | TAKES_CONFLICT | OPENS_TWO_TOO_MANY,
		.devices = "hisi_sccl*_ddrc*",
		.needs = has_event_twice,
	},
	{
		.defect = {
			.name = "dwc-group-miscounted",
			.text = "the check of a group does not see that its events need one counter",
		},
		.symptoms = NEVER_RUNS | OPENS_TOO_MUCH | TAKES_CONFLICT,
		.devices = "dwc_rootport_*",
	},
	{
		.defect = {
			.name = "dwc-group-unchecked",
			.text = "nothing limits the size of a group",
			.fixed_in = "6.18", /* commit 71396cfac97d */
		},
		.symptoms = OPENS_TWO_TOO_MANY,
		.devices = "dwc_rootport_*",
	},
	{
		.defect = {
			.name = "cci-stopped-leader-uncounted",
			.text = "a leader that opens disabled is left out of its group's count",
		},
		.symptoms = NEVER_RUNS | OPENS_TOO_MUCH,
		.devices = "CCI_*",
		.needs = has_stopped_leader,
	},
	{
		.defect = {
			.name = "hns3-software-leader-miscounted",
			.text = "a software leader is taken for the event that has its number",
		},
		.symptoms = NEVER_RUNS | OPENS_TOO_MUCH,
		.devices = "hns3_pmu_*",
		.needs = has_software_leader,
	},
	{
		.defect = {
			.name = "starlink-group-miscounted",
			.text = "the check of a group omits the leader",
		},
		.symptoms = NEVER_RUNS | OPENS_TOO_MUCH,
		.devices = "starfive_starlink_pmu",
	},

	/* A valid event or group is refused. */
	{
		.defect = {
			.name = "tad-refuses-enabled-events",
			.text = "an event must open disabled, which no ordinary sibling does",
		},
		.symptoms = REFUSES_TOO_MUCH,
		.devices = "tad",
		.needs = has_enabled_member,
	},
	{
		.defect = {
			.name = "system-pmu-refuses-groups",
			.text = "a group takes only one event, though there are more counters",
		},
		.symptoms = REFUSES_TOO_MUCH,
		.devices = "arm_dmc620_* ali_drw_*",
		.needs = has_several_members,
	},
	{
		.defect = {
			.name = "qcom-l3-counts-software-leader",
			.text = "a software leader takes the place of a counter",
		},
		.symptoms = REFUSES_TOO_MUCH,
		.devices = "l3cache_*",
		.needs = has_software_leader,
	},
	{
		.defect = {
			.name = "ampere-filter-of-software-leader",
			.text = "an event with a filter is refused, as its software leader has none",
		},
		.symptoms = REFUSES_TOO_MUCH,
		.devices = "ampere_mcu_pmu_*",
		.needs = has_software_leader,
	},
	{
		.defect = {
			.name = "dwc-counts-software-member",
			.text = "a software member is taken for an event that is based on time",
			.since = AFTER_6_12,
		},
		.symptoms = REFUSES_TOO_MUCH | REFUSES_WITH_ENOSPC,
		.devices = "dwc_rootport_*",
		.needs = has_software_among_earlier,
	},
	{
		.defect = {
			.name = "starlink-counts-software-sibling",
			.text = "a software sibling takes the place of a counter",
		},
		.symptoms = REFUSES_TOO_MUCH,
		.devices = "starfive_starlink_pmu",
		.needs = overfills_starlink_with_software,
	},
	{
		.defect = {
			.name = "hns3-refuses-when-busy",
			.text = "while every counter is in use, an event gets EBUSY and not its turn",
		},
		.symptoms = REFUSES_WHEN_BUSY,
		.devices = "hns3_pmu_*",
	},
	{
		.defect = {
			.name = "dwc-one-lane-event",
			.text = "only one lane event runs at a time, though each has a counter",
			.fixed_in = "6.18", /* commit 71396cfac97d */
		},
		.symptoms = RUNS_TOO_FEW,
		.devices = "dwc_rootport_*",
		.concerns = is_lane_event,
	},
	{},
};
