// SPDX-License-Identifier: GPL-2.0-only
/*
 * This file recognises a POWER PMU by its driver's name and by AT_HWCAP2. The PVR gives only the
 * chip's revision, since it does not tell which driver the kernel uses.
 */
#include <stdio.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

#include "lib/base/detect.h"
#include "lib/base/power_cpu.h"
#include "lib/base/settings.h"
#include "model/powerpc/platform_pmus.h"
#include "model/powerpc/power.h"

#define PVR_VERSION GENMASK_ULL(31, 16)
#define PVR_SCALE_UP BIT(13) /* POWER9 "Cumulus", which has no blacklist of events */
#define PVR_MAJOR_REVISION GENMASK_ULL(11, 8)
#define PVR_MINOR_REVISION GENMASK_ULL(3, 0)

#define VERSION_POWER11 0x82

/* QEMU 7.2 leaves a counter frozen after its first overflow, and has no branch history. */
#define QEMU_WITH_SAMPLES 10

#define DEVICE_TREE "/sys/firmware/devicetree/base"

/*
 * Returns whether any event is counting on this CPU. With no event, the driver freezes the counters
 * and turns their alert off. An overflow freezes them too, but then the alert shows. This has been
 * seen to work only under QEMU.
 */
static bool pmu_in_use(void)
{
	u64 state = READ_SPR(SPR_MMCR0) &
		    (MMCR0_FROZEN | MMCR0_ALERT_ENABLED | MMCR0_ALERT_OCCURRED);

	return state != MMCR0_FROZEN;
}

/*
 * Returns why this machine takes no samples, or NULL. It goes by the device tree and does not try
 * to take one, or a driver that loses its samples would skip the tests of them.
 */
static const char *no_samples(void)
{
	char model[64];

	read_line(DEVICE_TREE "/model", model, sizeof(model));
	if (settings()->qemu_version >= QEMU_WITH_SAMPLES || !strstr(model, "emulated by qemu"))
		return NULL;
	/* Under KVM the model names QEMU too, but the PMU is real. */
	if (!access(DEVICE_TREE "/hypervisor", F_OK))
		return NULL;
	if (settings()->qemu_version)
		return "samples need QEMU 10";
	return "samples need QEMU 10; if this is one, set " ENV_QEMU_VERSION "=10";
}

/* Returns the description of this chip's revision, such as power9-dd2.2, or else @pmu itself. */
static const struct pmu *revision_of(const struct pmu *pmu)
{
	u32 pvr = power_pvr();
	u32 major = FIELD_GET(PVR_MAJOR_REVISION, pvr);
	u32 minor = FIELD_GET(PVR_MINOR_REVISION, pvr);
	const struct pmu *revision = NULL;

	if (!(pvr & PVR_SCALE_UP))
		revision = pmu_find(text_add(TEXT(32), "%s-dd%u.%u", pmu->name, major, minor));
	if (!revision)
		revision = pmu_find(text_add(TEXT(32), "%s-dd%u", pmu->name, major));
	return revision ?: pmu;
}

static bool has_format(const char *name)
{
	return !access(text_add(TEXT(96), EVENT_SOURCES "/cpu/format/%s", name), F_OK);
}

/*
 * Before Linux 6.0 no driver gives its name in sysfs. But each has a format field that the drivers
 * of earlier CPUs lack.
 */
static const char *driver_by_format(void)
{
	if (has_format("src_sel")) {
		if (FIELD_GET(PVR_VERSION, power_pvr()) == VERSION_POWER11)
			return power11_pmu.driver_name;
		return power10_pmu.driver_name;
	}
	if (has_format("sdar_mode"))
		return power9_pmu.driver_name;
	return has_format("thresh_cmp") ? power8_pmu.driver_name : NULL;
}

/* Returns the older CPU that this one runs as, given its AT_HWCAP2. */
static const char *compatibility_mode(unsigned long features)
{
	return features & POWER_ISA_3_0 ? power9_pmu.driver_name : power8_pmu.driver_name;
}

static void detect_core_pmu(struct platform *platform)
{
	struct text description = { platform->description, sizeof(platform->description), 0 };
	unsigned long features = getauxval(AT_HWCAP2);
	const char *driver;
	char name[32];

	platform->has_core_driver = has_device("cpu");
	platform->needs_core = true;
	snprintf(platform->cpu_id, sizeof(platform->cpu_id), "0x%08x", power_pvr());
	platform->tables = "powerpc";
	platform->no_samples = no_samples();
	/* Before POWER8 a program may not read MMCR0. */
	if (features & POWER_ISA_2_07)
		platform->pmu_in_use = pmu_in_use;

	read_line(EVENT_SOURCES "/cpu/caps/pmu_name", name, sizeof(name));
	driver = *name ? name : driver_by_format();
	if (!driver || !platform->has_core_driver) {
		text_append(&description, "no driver that we know is in " EVENT_SOURCES "/cpu");
		return;
	}
	text_add(&description, "this machine's PMU is %s", driver);

	for (const struct pmu *const *pmu = pmus; *pmu; pmu++) {
		if (!(*pmu)->driver_name || strcmp(driver, (*pmu)->driver_name) != 0)
			continue;
		/*
		 * In a compatibility mode, the driver mixes the event codes of one generation with
		 * the constraints of another. No description fits that.
		 */
		if (features & (*pmu)->hwcap2)
			platform_add(platform, revision_of(*pmu), true);
		else
			text_add(&description, ", but it runs in %s compatibility mode",
				 compatibility_mode(features));
	}
}

void detect_power(struct platform *platform)
{
	detect_core_pmu(platform);
	if (has_device("hv_24x7"))
		platform_add(platform, &hv_24x7_pmu, false);
	if (has_device("hv_gpci"))
		platform_add(platform, &hv_gpci_pmu, false);
	if (has_device("vpa_pmu") || has_device("vpa_dtl"))
		platform_add(platform, &vpa_pmu, false);
	if (has_device("core_imc"))
		platform_add(platform, &imc_pmu, false);
}
