// SPDX-License-Identifier: GPL-2.0-only
/* Events of an Intel core that need another before them: topdown's metrics, and mem-loads. */
#include "lib/x86/intel_rows.h"

#define WITH_TOPDOWN (ICX | GOLDEN_COVES)
#define SLOTS(...) RAW(0x400, __VA_ARGS__)
#define RETIRING(...) RAW(0x8000, __VA_ARGS__)
#define AUX RAW(0x8203)
#define LOADS(type) RAW(0x1cd, PRECISE(1), .config1 = 3, .sample_type = (type))
#define IN_ORDER .ordered = true, .dependent = true

static void list_topdown(const struct intel_rows *rows)
{
	const struct group_case cases[] = {
		{ "a metric needs slots", .refused = { RETIRING() },
		  .accepted = { SLOTS(), RETIRING() }, .error = EINVAL, IN_ORDER },
		{ "slots must lead", .refused = { BRANCHES(), SLOTS(), RETIRING() },
		  .accepted = { SLOTS(), BRANCHES(), RETIRING() }, .error = EINVAL, IN_ORDER },
		{ "a software event cannot lead for slots",
		  .refused = { DUMMY, SLOTS(), RETIRING() },
		  .accepted = { SLOTS(), DUMMY, RETIRING() }, .error = EINVAL, IN_ORDER },
		{ "a group has each metric once", .refused = { SLOTS(), RETIRING(), RETIRING() },
		  .accepted = { SLOTS(), RETIRING(), RAW(0x8100) }, .error = EINVAL, IN_ORDER },
		{ "a metric cannot sample", .refused = { SLOTS(), RETIRING(SAMPLING) },
		  .accepted = { SLOTS(), BRANCHES(SAMPLING), RETIRING() }, .error = EINVAL,
		  IN_ORDER },
		{ "slots cannot sample beside a metric", .refused = { SLOTS(SAMPLING), RETIRING() },
		  .accepted = { SLOTS(SAMPLING), BRANCHES() }, .error = EINVAL, IN_ORDER },
		{ "a metric has no cmask", .refused = { SLOTS(), RAW(0x1008000) },
		  .accepted = { SLOTS(), RETIRING() }, .error = EINVAL, IN_ORDER },
		{ "slots have one counter, and leave the others theirs",
		  .refused = { SLOTS(SAMPLING), SLOTS(SAMPLING) },
		  .accepted = { SLOTS(SAMPLING), RAW(0x300, SAMPLING) }, .error = EINVAL },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++)
		add_intel_case(rows, WITH_TOPDOWN, &cases[i], cases[i].name);
	add_intel_case(rows, WITH_TOPDOWN,
		       AFTER(PARAMS(SLOTS(), RETIRING(), RAW(0x8100), RAW(0x8200), RAW(0x8300),
				    RAW(0xc0), RAW(0x3c), TIMES(rows->counters), BRANCHES()),
			     BRANCHES(), RAW(0x300), IN_ORDER),
		       "the metrics take no counter from others");
	add_intel_case(rows, GOLDEN_COVES,
		       AFTER(PARAMS(SLOTS(), RETIRING(), RAW(0x8100), RAW(0x8200), RAW(0x8300),
				    RAW(0x8400), RAW(0x8500), RAW(0x8600), RAW(0xc0), RAW(0x3c),
				    RAW(0x300), TIMES(rows->counters), BRANCHES()),
			     BRANCHES(), RAW(0x8700), IN_ORDER),
		       "the metrics of level 2 fit as well");
}

static void list_kind(const struct intel_rows *rows)
{
	list_topdown(rows);
	add_intel_case(rows, SPR | ADL_CORE,
		       ROW(.refused = { LOADS(PERF_SAMPLE_DATA_SRC) }, .error = ENODATA,
			   .accepted = { AUX, LOADS(PERF_SAMPLE_DATA_SRC) }, IN_ORDER),
		       "mem-loads needs mem-loads-aux for a data source");
	add_intel_case(rows, SPR | ADL_CORE,
		       ROW(.refused = { DUMMY, BRANCHES(), LOADS(PERF_SAMPLE_DATA_SRC) },
			   .error = ENODATA,
			   .accepted = { DUMMY, AUX, LOADS(PERF_SAMPLE_DATA_SRC) }, IN_ORDER),
		       "mem-loads-aux need not lead");
	add_intel_case(rows, SPR | ADL_CORE, ROW(.accepted = { LOADS(PERF_SAMPLE_IP) }),
		       "without a data source, mem-loads opens alone");
	add_intel_case(rows, SKX | ICX | GNR, ROW(.accepted = { LOADS(PERF_SAMPLE_DATA_SRC) }),
		       "mem-loads has a data source by itself");
}

static void list_cases(struct case_list *list)
{
	for_intel_kinds(list, list_kind);
}

CASES_MAIN(list_cases, "skx icx spr gnr adl")
