// SPDX-License-Identifier: GPL-2.0-only
/* Recognising Arm's core PMU, and the CoreSight trace PMU. */
#include <glob.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "lib/platform.h"

/* "coresight" stands for the trace components in the device tree, with or without a driver. */
const char arm64_pmus[] = "pmuv3 cs_etm coresight";

void arm64_detect(struct platform *platform)
{
	struct text pmus = { platform->pmus, sizeof(platform->pmus), 0 };
	bool has_core, has_trace;
	glob_t cores;

#ifndef __aarch64__
	return;
#endif
	/* The driver names a PMU after its core: armv8_pmuv3, armv9_neoverse_n2. */
	has_core = !glob(EVENT_SOURCES "/armv[89]_*", 0, NULL, &cores);
	has_trace = !access(EVENT_SOURCES "/cs_etm", F_OK);
	if (has_core)
		text_append(&pmus, "pmuv3");
	if (has_trace)
		text_append(&pmus, has_core ? " cs_etm" : "cs_etm");
	snprintf(platform->description, sizeof(platform->description),
		 "this machine is aarch64, with %s and %s",
		 has_core ? basename(cores.gl_pathv[0]) : "no PMUv3",
		 has_trace ? "cs_etm" : "no CoreSight driver loaded");
	platform->leader_needs_enable_on_exec = true;
	globfree(&cores);
}
