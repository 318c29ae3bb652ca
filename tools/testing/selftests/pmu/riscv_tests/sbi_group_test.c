// SPDX-License-Identifier: GPL-2.0-only
/*
 * Linux's driver checks no group: it asks the firmware for a counter only when it starts an event.
 * any_pmu_laws_test shows that defect. These rows have what is left to check at the open.
 */
#include "lib/cases.h"
#include "model/riscv/sbi.h"

#define CYCLES HARDWARE(PERF_COUNT_HW_CPU_CYCLES)
#define INSTRUCTIONS HARDWARE(PERF_COUNT_HW_INSTRUCTIONS)

static const struct group_case cases[] = {
	{ "cycles, instructions and an event of the firmware go together",
	  .accepted = { CYCLES, INSTRUCTIONS, RAW(SBI_FIRMWARE_EVENT | SBI_SET_TIMER) } },
	{ "an event has no branch stack",
	  .refused = { HARDWARE(PERF_COUNT_HW_CPU_CYCLES,
				.branch_filter = PERF_SAMPLE_BRANCH_ANY |
						 PERF_SAMPLE_BRANCH_USER) },
	  .error = EOPNOTSUPP, .accepted = { CYCLES } },
};

static void list_cases(struct case_list *list)
{
	add_cases(list, cases, ARRAY_SIZE(cases));
}

CASES_MAIN(list_cases, "sbi")
