// SPDX-License-Identifier: GPL-2.0-only
/* The registers that an Intel core's events share: offcore, frontend, load latency and the LBR's. */
#include "lib/x86/intel_rows.h"

#define WITH(code, value) RAW(code, .config1 = (value))
#define LBR(filter) BRANCHES(SAMPLING, .branch_filter = PERF_SAMPLE_BRANCH_USER | (filter))
#define ANY PERF_SAMPLE_BRANCH_ANY
#define RETURNS PERF_SAMPLE_BRANCH_ANY_RETURN
#define STACK PERF_SAMPLE_BRANCH_CALL_STACK
#define LOGGED(code) RAW(code, .branch_filter = PERF_SAMPLE_BRANCH_USER | BRANCH_COUNTERS)
#define IN_ORDER .ordered = true, .dependent = true

static void list_config1(const struct intel_rows *rows)
{
	const u64 first = rows->kind & GOLDEN_COVES ? 0x12a : 0x1b7;
	const u64 second = rows->kind & GOLDEN_COVES ? 0x12b : rows->kind & ATOMS ? 0x2b7 : 0x1bb;
	const u64 frontend = rows->kind == GNR ? 0x3c6 : 0x1c6,
		  loads = rows->kind & ATOMS ? 0x5d0 : 0x1cd;

	add_intel_case(rows, ALL_KINDS,
		       AFTER(PARAMS(WITH(first, 0x10001), WITH(second, 0x10002)),
			     WITH(first, 0x10004), WITH(first, 0x10001)),
		       "offcore events share two values");
	add_intel_case(rows, ALL_KINDS,
		       AFTER(PARAMS(WITH(first, 0x10001), WITH(first, 0x10002)),
			     WITH(first, 0x10004), WITH(first, 0x10002)),
		       "either offcore code can have either register");
	add_intel_case(rows, ALL_KINDS,
		       ROW(.accepted = { WITH(first, 0x10001), WITH(second, 0x10001),
					 WITH(first, 0x10002) },
			   .ordered = true, .defect = intel_offcore_first_fit.name),
		       "one offcore value needs only one register");
	add_intel_case(rows, ALL_KINDS,
		       ALONE(WITH(first, BIT(62) | 0x10001), WITH(first, 0x10001), EINVAL),
		       "offcore_rsp has reserved bits");
	add_intel_case(rows, SRF,
		       AFTER(WITH(first, BIT(63) | 1), WITH(first, BIT(63) | 2),
			     WITH(first, 0x10002), .ordered = true),
		       "only the first offcore register measures latency");
	add_intel_case(rows, BIG_CORES,
		       AFTER(WITH(frontend, 0x11), WITH(frontend, 0x12), WITH(frontend, 0x11)),
		       "frontend events share one value");
	add_intel_case(rows, GOLDEN_COVES,
		       AFTER(WITH(0x40ad, 7), WITH(frontend, 0x11), WITH(frontend, 7)),
		       "other events use the frontend register too");
	add_intel_case(rows, BIG_CORES,
		       ALONE(WITH(frontend, BIT(23) | 0x11), WITH(frontend, 0x11), EINVAL),
		       "frontend has reserved bits");
	add_intel_case(rows, ALL_KINDS,
		       AFTER(RAW(loads, PRECISE(1), .config1 = 4),
			     RAW(loads, PRECISE(1), .config1 = 8),
			     RAW(loads, PRECISE(1), .config1 = 4)),
		       "load-latency events share one threshold");
	add_intel_case(rows, ATOMS, COPIES(2, RAW(loads, PRECISE(1), .config1 = 4)),
		       "load latency has two counters");
	add_intel_case(rows, GOLDEN_COVES,
		       COPIES(rows->counters - 1, RAW(loads, PRECISE(1), .config1 = 4)),
		       "load latency avoids counter 0");
}

static void list_branches(const struct intel_rows *rows)
{
	const struct member in_kernel = BRANCHES(SAMPLING,
						 .branch_filter = PERF_SAMPLE_BRANCH_KERNEL | ANY);

	add_intel_case(rows, ALL_KINDS, AFTER(LBR(ANY), LBR(RETURNS), LBR(ANY)),
		       "branch stacks share one filter of kinds");
	add_intel_case(rows, ALL_KINDS, AFTER(LBR(ANY), in_kernel, BRANCHES(SAMPLING)),
		       "branch stacks share one filter of levels");
	add_intel_case(rows, ALL_KINDS, AFTER(LBR(STACK), LBR(ANY), LBR(STACK)),
		       "a call stack excludes other filters");
	add_intel_case(rows, ALL_KINDS, ALONE(LBR(STACK | ANY), LBR(STACK), EINVAL),
		       "one event cannot ask for both");
	add_intel_case(rows, ALL_KINDS,
		       ROW(.accepted = { SOFTWARE(PERF_COUNT_SW_CPU_CLOCK), LBR(STACK) }),
		       "a call stack can have a software leader");
	add_intel_case(rows, ALL_KINDS & ~(GNR | SRF),
		       ALONE(LBR(ANY | BRANCH_COUNTERS), LBR(ANY), EINVAL),
		       "branch records hold no counts");
	add_intel_case(rows, GNR | SRF,
		       AFTER(PARAMS(LBR(ANY | BRANCH_COUNTERS), TIMES(3), LOGGED(0xc5)),
			     LOGGED(0xc5), RAW(0xc5), IN_ORDER),
		       "branch records hold four counts");
	add_intel_case(rows, GNR | SRF,
		       ROW(.refused = { BRANCHES(SAMPLING), LOGGED(0xc5) },
			   .accepted = { LBR(ANY), LOGGED(0xc5) }, .error = EINVAL, IN_ORDER),
		       "the counts go in the leader's branch records");
	add_intel_case(rows, GNR | SRF,
		       ROW(.refused = { LBR(STACK), LOGGED(0xc5) },
			   .accepted = { LBR(RETURNS), LOGGED(0xc5) }, .error = EINVAL, IN_ORDER),
		       "a call stack holds no counts");
	add_intel_case(rows, GNR | SRF, AFTER(LBR(ANY), LOGGED(0x10000c5), LOGGED(0xc5), IN_ORDER),
		       "a logged event has no cmask");
	add_intel_case(rows, GNR,
		       AFTER(PARAMS(LBR(ANY), TIMES(4), RAW(0x1d1)), LOGGED(0xc0), RAW(0xc0),
			     IN_ORDER, .inapplicable = rows->counters < 8),
		       "only the first four counters are logged");
}

static void list_kind(const struct intel_rows *rows)
{
	list_config1(rows);
	list_branches(rows);
}

static void list_cases(struct case_list *list)
{
	for_intel_kinds(list, list_kind);
}

CASES_MAIN(list_cases, INTEL_PMUS)
