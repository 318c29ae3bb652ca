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
	{},
};

const struct crash *crash_of_program(const char *program)
{
	for (const struct crash *crash = crashes; crash->program; crash++)
		if (!strcmp(crash->program, program))
			return crash;
	return NULL;
}
