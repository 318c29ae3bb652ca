// SPDX-License-Identifier: GPL-2.0-only
/* Which POWER PMU this is. The driver's name and HWCAP2 decide; the PVR gives only the revision. */
#include <stdio.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

#include "lib/platform.h"
#include "lib/powerpc/cpu.h"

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

#define PVR_POWER11 0x82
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

static bool has_format(const char *name)
{
	return !access(text_add(TEXT(96), EVENT_SOURCES "/cpu/format/%s", name), F_OK);
}

/* Before Linux 6.0 no driver names itself, but each has a field that those before it lack. */
static const char *driver_by_format(void)
{
	if (has_format("src_sel"))
		return power_pvr() >> 16 == PVR_POWER11 ? "Power11" : "POWER10";
	if (has_format("sdar_mode"))
		return "POWER9";
	return has_format("thresh_cmp") ? "POWER8" : NULL;
}

void power_detect(struct platform *platform)
{
	struct text description = { platform->description, sizeof(platform->description), 0 };
	unsigned long features = getauxval(AT_HWCAP2);
	const char *driver;
	char name[32];

	if (!power_pvr())
		return;
	read_line(EVENT_SOURCES "/cpu/caps/pmu_name", name, sizeof(name));
	driver = *name ? name : driver_by_format();
	if (!driver) {
		text_append(&description, "no driver that we know is in " EVENT_SOURCES "/cpu");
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
