// SPDX-License-Identifier: GPL-2.0-only
/* Recognising Arm's core PMU, and the CoreSight trace PMU. */
#include <glob.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "lib/platform.h"
#include "model/arm64/pmuv3.h"

/* The watchdog takes a counter only if the PMU's interrupt is an NMI, which is a boot option. */
static bool watchdog_counts(void)
{
	char line[4096];

	read_line("/proc/sys/kernel/nmi_watchdog", line, sizeof(line));
	return !strcmp(line, "1") && read_line("/proc/cmdline", line, sizeof(line)) &&
	       strstr(line, "gicv3_pseudo_nmi=");
}

void arch_detect(struct platform *platform)
{
	bool has_trace = !access(EVENT_SOURCES "/cs_etm", F_OK);
	glob_t cores;

	/* The driver names a PMU after its core: armv8_pmuv3, armv9_neoverse_n2. */
	platform->has_core_driver = !glob(EVENT_SOURCES "/armv[89]_*", 0, NULL, &cores);
	if (platform->has_core_driver)
		platform_add(platform, &pmuv3_pmu, true);
	if (has_trace)
		platform_add(platform, &cs_etm_pmu, false);
	snprintf(platform->description, sizeof(platform->description),
		 "this machine is aarch64, with %s and %s",
		 platform->has_core_driver ? basename(cores.gl_pathv[0]) : "no PMUv3",
		 has_trace ? "cs_etm" : "no CoreSight driver loaded");
	platform->leader_needs_enable_on_exec = true;
	platform->watchdog_counts = watchdog_counts();
	globfree(&cores);
}
