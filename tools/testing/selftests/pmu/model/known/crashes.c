// SPDX-License-Identifier: GPL-2.0-only
/* This lists the known defects that end in an oops or a warning. */
#include <string.h>

#include "model/crashes.h"

const struct crash crashes[] = {
	{
		.defect = {
			.name = "vpa-dtl-second-enable-oopses",
			.text = "disabling an event frees the buffer that enabling it writes to",
		},
		.device = "vpa_dtl",
		.program = "vpa_dtl_enable_test",
		.case_name = "vpa_dtl: an event can be enabled a second time",
		.place = "vpa_dtl_event_add",
	},
	{
		.defect = {
			.name = "vpa-dtl-new-period-oopses",
			.text = "a new period calls stop() and start(), which the PMU lacks",
		},
		.device = "vpa_dtl",
		.program = "vpa_dtl_period_test",
		.case_name = "vpa_dtl: a running event takes a new period",
		.place = "__perf_event_period",
	},
	{
		.defect = {
			.name = "vpa-dtl-per-task-oopses",
			.text = "a per-task event makes the driver write to the data of CPU -1",
		},
		.device = "vpa_dtl",
		.program = "vpa_dtl_task_test",
		.case_name = "vpa_dtl: a per-task event is refused",
		.place = "vpa_dtl_event_init",
	},
	{
		.defect = {
			.name = "vpa-pmu-throttling-oopses",
			.text = "throttling a leader calls stop() for its siblings, which the PMU lacks",
		},
		.device = "vpa_pmu",
		.program = "vpa_pmu_throttle_test",
		.case_name = "vpa_pmu: an event's leader can be throttled",
		.place = "perf_event_throttle",
	},
	{
		.defect = {
			.name = "imc-thread-read-enables-pmu",
			.text = "each read of a group enables the PMU once more than it was disabled",
		},
		.device = "thread_imc",
		.program = "imc_thread_read_test",
		.case_name = "thread_imc: an event can be disabled after its group was read",
		/* The minimal kernel has no names of functions, but a warning has its file. */
		.place = "kernel/events/core.c",
	},
	{
		.defect = {
			.name = "cci-refusal-oopses",
			.text = "an event that the driver refuses is destroyed twice",
		},
		.device = "CCI_*",
		.laws = "device_capacity_test device_groups_test device_mixing_test device_odd_configs_test",
		.case_name = "CCI: the kernel survives a refused event",
		.place = "hw_perf_event_destroy",
	},
	{
		.defect = {
			.name = "cmn-foreign-sibling-oopses",
			.text = "under a software leader, another PMU's event is read as one of CMN",
			/* It takes that event's .idx for a number of nodes, where these two lie alike. */
			.since = "6.13",
			.fixed_in = "7.3",
		},
		.device = "arm_cmn_*",
		.laws = "device_mixing_test",
		.case_name = "CMN: the kernel survives a group that has another PMU's event",
		.place = "arm_cmn_val_add_event",
	},
	{
		.defect = {
			.name = "imx9-counter-unchecked",
			.text = "an event's counter field indexes an array of 11 unchecked",
		},
		.device = "imx9_ddr*",
		.laws = "device_odd_configs_test",
		.case_name = "i.MX9: the kernel survives a counter that does not exist",
		/* UBSAN gives the array's type. */
		.place = "perf_event *[11]'",
		.needs_ubsan = true,
	},
	{
		.defect = {
			.name = "ccn-mask-unchecked",
			.text = "a watchpoint's mask field indexes an array of 12 unchecked",
		},
		.device = "ccn",
		.laws = "device_odd_configs_test",
		.case_name = "CCN: the kernel survives a mask that does not exist",
		.place = " [12]'",
		.needs_ubsan = true,
	},
	{},
};

const struct crash *crash_of_program(const char *program)
{
	for (const struct crash *crash = crashes; crash->device; crash++)
		if (crash->program && !strcmp(crash->program, program))
			return crash;
	return NULL;
}

const struct crash *crash_in_laws(const char *device, const char *program)
{
	for (const struct crash *crash = crashes; crash->device; crash++) {
		if (!crash->laws || !pattern_listed(crash->device, device))
			continue;
		if (!program || word_listed(crash->laws, program))
			return crash;
	}
	return NULL;
}
