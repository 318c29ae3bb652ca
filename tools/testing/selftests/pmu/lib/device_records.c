// SPDX-License-Identifier: GPL-2.0-only
#include <string.h>

#include "lib/base/platform.h"
#include "lib/device_records.h"

#define OWN_VCPU "domain=3,vcpu=0,lpar=0xffff"

const char *collection_is_off(void)
{
	char allowed[8];

	read_line(EVENT_SOURCES "/hv_gpci/interface/collect_privileged", allowed, sizeof(allowed));
	if (strcmp(allowed, "0") != 0)
		return NULL;
	return "\"Enable Performance Information Collection\" is off for this partition, so it may count only its own events";
}

static const struct device_record records[] = {
	{
		.devices = "hv_24x7",
		.kinds = {
			{ "chip=?", "chip=0" },
			{ "core=?", "domain=2,core=0" },
			/* A core's events are also counted for each virtual processor. */
			{ "core=?", OWN_VCPU },
			{ "vcpu=?", OWN_VCPU },
		},
		.restriction = collection_is_off,
	},
	{
		.devices = "hv_gpci",
		.kinds = {
			{ "phys_processor_idx=?", "phys_processor_idx=0" },
			{ "id=?", "starting_index=0xffffffff" }, /* this partition */
			{ "starting_index=0xffffffff", "" }, /* the whole system */
		},
		.restriction = collection_is_off,
	},
	{
		.devices = "vpa_dtl",
		.forbidden = "its driver oopses",
	},
	{ .devices = "kvm-hv nmem[0-9]*", .gauges = "*" },
	{ .devices = "xe_*", .gauges = "gt-*-frequency" },
	{ .devices = "power", .gauges = "power-pkg" },
	{
		.devices = "thread_imc",
		.breaks_on_group_read = true,
	},
	{
		/* It names no event, and any raw code opens, whether the firmware knows it or not. */
		.devices = "cpu",
		.pmus = "sbi",
		.has_only_generic_events = true,
	},
};

const struct device_record *device_record(const char *name)
{
	static const struct device_record empty;

	for (size_t i = 0; i < ARRAY_SIZE(records); i++) {
		if (records[i].pmus && !first_pmu_in(records[i].pmus, platform()->pmus))
			continue;
		if (pattern_listed(records[i].devices, name))
			return &records[i];
	}
	return &empty;
}
