// SPDX-License-Identifier: GPL-2.0-only
/* Which POWER PMU this is. The driver's name and HWCAP2 decide; the PVR gives only the revision. */
#include <stdio.h>
#include <string.h>
#include <sys/auxv.h>

#include "lib/platform.h"
#include "lib/power_cpu.h"

const char power_pmus[] = "power8 power9 power10 power11";

static const struct generation {
	const char *driver;
	const char *family;
	unsigned long isa;
} generations[] = {
	{ "Power11", "power11", PPC_FEATURE2_ARCH_3_1 },
	{ "POWER10", "power10", PPC_FEATURE2_ARCH_3_1 },
	{ "POWER9", "power9", PPC_FEATURE2_ARCH_3_00 },
	{ "POWER8", "power8", PPC_FEATURE2_ARCH_2_07 },
};

#define PVR_SCALE_UP BIT(13) /* POWER9 "Cumulus", which has no blacklist */

static const struct pmu *description_of(const char *family)
{
	u32 pvr = power_pvr(), major = pvr >> 8 & 0xf, minor = pvr & 0xf;
	const struct pmu *revision = NULL;

	if (!(pvr & PVR_SCALE_UP))
		revision = pmu_find(text_add(TEXT(32), "%s-dd%u.%u", family, major, minor));
	if (!revision)
		revision = pmu_find(text_add(TEXT(32), "%s-dd%u", family, major));
	return revision ? revision : pmu_find(family);
}

void power_detect(struct platform *platform)
{
	struct text description = { platform->description, sizeof(platform->description), 0 };
	unsigned long features = getauxval(AT_HWCAP2);
	char driver[32];

	if (!power_pvr())
		return;
	if (!read_line(EVENT_SOURCES "/cpu/caps/pmu_name", driver, sizeof(driver))) {
		text_append(&description,
			    "no driver names itself in " EVENT_SOURCES "/cpu/caps/pmu_name");
		return;
	}
	text_add(&description, "this machine's PMU is %s", driver);

	for (size_t i = 0; i < ARRAY_SIZE(generations); i++) {
		if (strcmp(driver, generations[i].driver) != 0)
			continue;
		/* The driver then takes the codes of one generation and the rules of another. */
		if (!(features & generations[i].isa)) {
			text_add(&description, ", but it runs in %s compatibility mode",
				 features & PPC_FEATURE2_ARCH_3_00 ? "POWER9" : "POWER8");
			return;
		}
		platform->model = description_of(generations[i].family);
		snprintf(platform->pmus, sizeof(platform->pmus), "%s", platform->model->family);
		if (strcmp(platform->model->name, platform->model->family) != 0)
			snprintf(platform->pmus, sizeof(platform->pmus), "%s %s",
				 platform->model->family, platform->model->name);
	}
}
