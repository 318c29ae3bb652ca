// SPDX-License-Identifier: GPL-2.0-only
/*
 * An event of hv_gpci names a request to the hypervisor, and up to eight bytes of the answer. The
 * driver must refuse any that lie outside its buffer, or it would count the kernel's memory.
 */
#include "lib/cases.h"
#include "lib/powerpc/hypervisor.h"
#include "lib/report.h"

/* The buffer has 4 KiB, of which the request takes 32 bytes. */
#define ANSWER_BYTES 4064

#define NO_SUCH_REQUEST 0x7fffffff

#define BYTES(offset, length) hv_gpci_event(HV_GPCI_PARTITION_CYCLES, offset, length)

static void add_invalid(struct case_list *list, struct member wrong, struct member twin, int error,
			const char *name)
{
	add_case(list,
		 ROW(.refused = { wrong }, .error = error, .accepted = { twin },
		     .scope = CPU_WIDE_ONLY),
		 "%s", name);
}

static void list_cases(struct case_list *list)
{
	const struct member cycles = BYTES(8, 8);
	struct member wrong, first_processor;

	if (hypervisor_refuses(cycles))
		report_skip_all(
			"the hypervisor refuses the event of this partition that the rows use");
	add_invalid(list, BYTES(8, 0), BYTES(8, 1), EINVAL, "a count has at least one byte");
	add_invalid(list, BYTES(8, 9), cycles, EINVAL, "a count has at most eight bytes");
	add_invalid(list, BYTES(ANSWER_BYTES - 7, 8), BYTES(ANSWER_BYTES - 8, 8), EINVAL,
		    "a count must end within the answer");
	/* Without collection, a hypervisor may refuse it for that reason first. */
	if (!collection_is_off())
		add_invalid(list, hv_gpci_event(NO_SUCH_REQUEST, 8, 8), cycles, EINVAL,
			    "a request that the hypervisor refuses does not open");

	wrong = cycles;
	wrong.config2 = 1;
	add_invalid(list, wrong, cycles, EINVAL, "config2 is reserved");
	wrong = cycles;
	wrong.period = BIT(28);
	add_invalid(list, wrong, cycles, EOPNOTSUPP, "an event takes no samples");
	wrong = cycles;
	wrong.branch_filter = PERF_SAMPLE_BRANCH_ANY;
	add_invalid(list, wrong, cycles, EOPNOTSUPP, "an event has no branch stack");

	/* With index 0, the answer is about every processor. */
	first_processor = hv_gpci_event(HV_GPCI_PROCESSOR_TIMES, 0, 8);
	first_processor.config &= ~HV_GPCI_INDEX;
	add_case(list,
		 ROW(.accepted = { first_processor }, .scope = CPU_WIDE_ONLY,
		     .defect = "hv-gpci-partial-answer-refused",
		     .inapplicable = collection_is_off()),
		 "an event opens though not every processor's answer fits");

	add_case(list,
		 ROW(.refused = { cycles, HARDWARE(PERF_COUNT_HW_CPU_CYCLES) }, .error = EINVAL,
		     .accepted = { cycles, SOFTWARE(PERF_COUNT_SW_DUMMY) }, .scope = CPU_WIDE_ONLY),
		 "hv_gpci and the core are two PMUs");
}

CASES_MAIN(list_cases, "hv_gpci")
