// SPDX-License-Identifier: GPL-2.0-only
/*
 * Microcode adds up the in-memory counters (IMC), and an event is the offset of one in its unit's
 * memory. The driver must refuse an offset beyond that, or it would count the kernel's memory.
 *
 * The units of the nest and the core count for a CPU, and each is a hardware PMU of its own. That
 * of the thread counts for a task. imc_modes_test checks which of them exclude each other.
 */
#include <glob.h>
#include <string.h>

#include "lib/base/platform.h"
#include "lib/cases.h"
#include "model/notation/names.h"

/* Every unit has a counter here, and none has this much memory. */
#define FIRST_COUNTER 0x8
#define BEYOND_MEMORY 0x10000000

#define OF(device, ...) MEMBER(source_of_device(device), __VA_ARGS__)
#define CYCLES HARDWARE(PERF_COUNT_HW_CPU_CYCLES)
#define DUMMY SOFTWARE(PERF_COUNT_SW_DUMMY)

static void list_unit(struct case_list *list, const char *unit, enum case_scope scope)
{
	const struct member counter = OF(unit, FIRST_COUNTER);

	if (!has_device(unit))
		return;
	add_case(list,
		 ROW(.refused = { OF(unit, BEYOND_MEMORY) }, .error = EINVAL,
		     .accepted = { counter }, .scope = scope),
		 "%s refuses an offset beyond its memory", unit);
	add_case(list,
		 ROW(.refused = { OF(unit, FIRST_COUNTER, .period = BIT(28)) }, .error = EINVAL,
		     .accepted = { counter }, .scope = scope),
		 "%s takes no samples", unit);
	add_case(list,
		 ROW(.refused = { counter, CYCLES }, .error = EINVAL,
		     .accepted = { counter, DUMMY }, .scope = scope,
		     .inapplicable = scope == PER_TASK_ONLY),
		 "%s and the core's own counters are two PMUs", unit);
}

/* The nest has dozens of units, which share their code. Returns the name of the first. */
static const char *nest_unit(void)
{
	static glob_t units;

	if (!units.gl_pathc && glob(EVENT_SOURCES "/nest_*_imc", 0, NULL, &units))
		return "nest_imc";
	return basename(units.gl_pathv[0]);
}

static void list_cases(struct case_list *list)
{
	const struct member nest = OF(nest_unit(), FIRST_COUNTER);
	const struct member core = OF("core_imc", FIRST_COUNTER);
	const struct member thread = OF("thread_imc", FIRST_COUNTER);
	const struct group_case cases[] = {
		{ "a unit of the nest and core_imc are two PMUs", .refused = { nest, core },
		  .error = EINVAL, .accepted = { nest, nest }, .scope = CPU_WIDE_ONLY,
		  .inapplicable = !has_device(nest_unit()) || !has_device("core_imc") },
		{ "thread_imc counts only for a task", .refused = { thread }, .error = EINVAL,
		  .accepted = { thread }, .scope = CPU_WIDE_ONLY, .twin_per_task = true,
		  .inapplicable = !has_device("thread_imc") },
		{ "trace_imc needs a period", .refused = { OF("trace_imc", 0) }, .error = ENOENT,
		  .accepted = { OF("trace_imc", 0, .period = BIT(28)) }, .scope = PER_TASK_ONLY,
		  .inapplicable = !has_device("trace_imc") },
		{ "thread_imc goes with the core's own counters", .accepted = { CYCLES, thread },
		  .scope = PER_TASK_ONLY, .inapplicable = !has_device("thread_imc") },
	};

	list_unit(list, nest_unit(), CPU_WIDE_ONLY);
	list_unit(list, "core_imc", CPU_WIDE_ONLY);
	list_unit(list, "thread_imc", PER_TASK_ONLY);
	add_cases(list, cases, ARRAY_SIZE(cases));
}

CASES_MAIN(list_cases, "imc")
