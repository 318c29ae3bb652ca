/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * platform() describes the PMUs of the machine that we run on. This header also includes the others
 * that a test needs to ask about that machine: its CPUs, its files and our privilege.
 */
#ifndef PMU_LIB_BASE_PLATFORM_H
#define PMU_LIB_BASE_PLATFORM_H

#include "lib/base/affinity.h"
#include "lib/base/event_sources.h"
#include "lib/base/known_pmus.h"
#include "lib/base/privilege.h"
#include "lib/base/small_files.h"
#include "lib/base/table_file.h"
#include "model/pmu.h"

struct platform {
	/* The PMUs that can be tested here, such as "power9 power9-dd2.2". The family is first. */
	char pmus[128];
	/* What kind of machine this is, in words that can end the reason for a skip. */
	char description[192];
	/* The CPU as perf's mapfile.csv names it, and the directory of that file in pmu-events. */
	char cpu_id[48];
	const char *tables;

	const struct pmu *core; /* the core PMU, or NULL if the suite does not know it */
	const struct pmu *model; /* the same, but NULL unless the model describes its constraints */
	bool has_core_driver; /* the kernel has a core PMU that we may use, known or not */
	bool needs_core; /* a full run must check a constraint of the core PMU in order to pass */
	bool borrowed; /* .core is not what was detected, but what we were told to test it as */
	bool watchdog_counts; /* the NMI watchdog keeps a counter */
	/* The driver's validation ignores a disabled leader, unless it has enable_on_exec. */
	bool leader_needs_enable_on_exec;

	/* Each of these is NULL if hardware events can do the thing, and otherwise says why not. */
	const char *no_counts; /* count anything */
	const char *no_second_copy; /* count one event on two counters at once */
	const char *no_samples; /* take samples */
	const char *no_user_samples; /* take them in user space alone */
	const char *no_instructions; /* count the generic event "instructions" */

	/* The functions below are optional. */

	/* Returns whether @member needs more privilege here than perf's core asks for. */
	bool (*needs_privilege)(const struct member *member);
	/* Returns which feature @group needs that this kernel is too old for, or NULL. */
	const char *(*lacks_feature)(const struct group *group);
	/* Moves us to a CPU of the core PMU, and completes .model if that takes opening events. */
	void (*settle)(void);
	/* Returns whether anyone counts on this CPU, going by the PMU's registers. */
	bool (*pmu_in_use)(void);
};

/* Returns the description of this machine. The first call detects it. */
const struct platform *platform(void);

/*
 * Machines with the same PMU can differ in their counters and features. For such a PMU, which has
 * .is_fitted set, .core and .model point to this copy, and it is changed to fit this machine.
 */
extern struct pmu fitted_pmu;

#endif
