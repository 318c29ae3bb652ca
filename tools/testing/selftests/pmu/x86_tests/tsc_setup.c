// SPDX-License-Identifier: GPL-2.0-only
#include <err.h>
#include <sched.h>
#include <stdlib.h>

#include "lib/platform.h"
#include "lib/report.h"
#include "x86_tests/tsc_setup.h"

/* The counters of two CPUs need not agree. */
static void stay_on(int cpu)
{
	size_t size = CPU_ALLOC_SIZE(cpu + 1);
	cpu_set_t *set = calloc(1, size);

	if (!set)
		err(EXIT_FAILURE, "cannot allocate a CPU set");
	CPU_SET_S(cpu, size, set);
	if (sched_setaffinity(0, size, set))
		err(EXIT_FAILURE, "cannot stay on CPU %d", cpu);
	free(set);
}

void tsc_program_start(struct tsc_timer *timer, int cases)
{
	report_start(require_pmu("tsc"), cases);
	stay_on(privilege()->cpu);
	if (!tsc_timer_init(timer))
		errx(EXIT_FAILURE, "the TSC does not advance");
}

void tsc_report(const char *name, bool passed)
{
	if (!passed)
		report_rerun_program();
	report_result(name, passed);
}
