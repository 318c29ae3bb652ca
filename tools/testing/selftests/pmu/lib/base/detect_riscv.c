// SPDX-License-Identifier: GPL-2.0-only
/* This file recognises RISC-V's SBI PMU. */
#include <stdio.h>
#include <string.h>

#include "lib/base/detect.h"
#include "model/riscv/sbi.h"

#define NO_SSCOFPMF \
	"without the extension Sscofpmf, counters neither interrupt nor exclude the kernel"

static bool has_sscofpmf(void)
{
	FILE *cpus = fopen("/proc/cpuinfo", "re");
	bool found = false;
	char word[4096];

	while (cpus && !found && fscanf(cpus, "%4095s", word) == 1)
		found = strstr(word, "_sscofpmf");
	if (cpus)
		fclose(cpus);
	return found;
}

/* A user's events all have exclude_kernel. */
static const char *lacks_filter(const struct group *group)
{
	return privilege()->no_kernel && group_uses_core(group) ? NO_SSCOFPMF : NULL;
}

void detect_riscv(struct platform *platform)
{
	char model[64];

	read_line("/sys/firmware/devicetree/base/model", model, sizeof(model));
	if (strstr(model, "qemu")) {
		platform->no_second_copy =
			"QEMU's RISC-V counts an event on only one counter at a time";
		platform->no_user_samples =
			"QEMU's RISC-V loses overflows of an event with exclude_kernel";
	}
	if (!has_sscofpmf()) {
		/* The scenarios use both, so they get only software events. */
		platform->no_instructions = NO_SSCOFPMF;
		platform->lacks_feature = lacks_filter;
	}
	/* The legacy driver, which has only two fixed counters, has no such field. */
	platform->has_core_driver = has_device("cpu/format/firmware");
	if (platform->has_core_driver)
		platform_add(platform, &sbi_pmu, true);
	snprintf(platform->description, sizeof(platform->description),
		 "this machine is RISC-V, with %s SBI PMU",
		 platform->has_core_driver ? "an" : "no");
}
