// SPDX-License-Identifier: GPL-2.0-only
/* Which x86 PMU this is. Few of the drivers name themselves, so CPUID decides, as it does for them. */
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "lib/platform.h"
#include "lib/settings.h"
#include "lib/syscall.h"
#include "lib/x86/cpu.h"
#include "model/x86/x86.h"

#define LEAF_ARCH_PERFMON 0xa
#define LEAF_AMD_FEATURES 0x80000001
#define LEAF_AMD_PERFMON 0x80000022
#define AMD_ECX_CORE_COUNTERS BIT(23)
#define AMD_EAX_PERFMON_V2 BIT(0)

struct identity {
	char vendor[13];
	u32 family, model;
};

static struct identity identify(void)
{
	struct cpuid vendor = x86_cpuid(0);
	u32 signature = x86_cpuid(1).eax;
	struct identity cpu = { .family = FIELD_GET(GENMASK_ULL(11, 8), signature),
				.model = FIELD_GET(GENMASK_ULL(7, 4), signature) };

	memcpy(cpu.vendor, (u32[]){ vendor.ebx, vendor.edx, vendor.ecx }, 12);
	if (cpu.family == 0xf)
		cpu.family += FIELD_GET(GENMASK_ULL(27, 20), signature);
	if (cpu.family >= 6)
		cpu.model |= FIELD_GET(GENMASK_ULL(19, 16), signature) << 4;
	return cpu;
}

/* A hypervisor can offer fewer counters than the CPU has. */
static bool amd_has_six_counters(void)
{
	struct cpuid perfmon = x86_cpuid(LEAF_AMD_PERFMON);

	if (!(x86_cpuid(LEAF_AMD_FEATURES).ecx & AMD_ECX_CORE_COUNTERS))
		return false;
	return !(perfmon.eax & AMD_EAX_PERFMON_V2) ||
	       FIELD_GET(GENMASK_ULL(3, 0), perfmon.ebx) == 6;
}

static const struct pmu *core_pmu(const struct identity *cpu, bool has_driver)
{
	bool intel = !strcmp(cpu->vendor, "GenuineIntel");

	if (intel && cpu->family == 5 && cpu->model < 9) /* from there on it is a Quark */
		return &pentium_pmu;
	if (!has_driver)
		return NULL;
	if (intel && !FIELD_GET(GENMASK_ULL(7, 0), x86_cpuid(LEAF_ARCH_PERFMON).eax))
		return cpu->family == 6 ? &p6_pmu : cpu->family == 0xb ? &knc_pmu : NULL;
	if (!strcmp(cpu->vendor, "AuthenticAMD") && amd_has_six_counters())
		return cpu->family == 0x15 ? &fam15h_pmu : cpu->family >= 0x17 ? &zen_pmu : NULL;
	return NULL;
}

static int cycles_error(bool exclude_guest)
{
	struct perf_event_attr attr = {
		.size = sizeof(attr),
		.disabled = true,
		.exclude_kernel = true,
		.exclude_guest = exclude_guest,
	};
	int fd = perf_event_open(&attr, 0, -1, -1);

	if (fd < 0)
		return errno;
	close(fd);
	return 0;
}

/* While a guest has a mediated vPMU, the host refuses every event that would count in guests. */
static bool lent_to_a_guest(const struct pmu *core)
{
	return core == &zen_pmu && cycles_error(false) == EOPNOTSUPP && !cycles_error(true);
}

void arch_detect(struct platform *platform)
{
	struct text description = { platform->description, sizeof(platform->description), 0 };
	struct identity cpu = identify();
	const struct pmu *core;
	bool has_driver, lent;
	char watchdog[8];

	has_driver = !access(EVENT_SOURCES "/cpu", F_OK) ||
		     !access(EVENT_SOURCES "/cpu_core", F_OK);
	core = core_pmu(&cpu, has_driver);
	lent = core && lent_to_a_guest(core);
	if (lent)
		core = NULL;

	text_add(&description, "this %s is %s family %#x model %#x, ",
		 x86_is_guest() ? "x86 VM" : "x86 machine", cpu.vendor, cpu.family, cpu.model);
	if (!has_driver)
		text_append(&description, "with no core PMU driver");
	else if (lent)
		text_append(&description, "whose core PMU is lent to a guest");
	else if (core)
		text_add(&description, "with the %s PMU", core->name);
	else
		text_append(&description, "whose core PMU has no rows");

	platform->has_core_driver = has_driver && !lent;
	read_line("/proc/sys/kernel/nmi_watchdog", watchdog, sizeof(watchdog));
	platform->watchdog_counts = has_driver && !strcmp(watchdog, "1");
	if (settings()->qemu_version) {
		platform->no_counts = "QEMU's x86 counters count nothing";
		platform->no_samples = platform->no_counts;
	}
	if (core)
		platform_add(platform, core, true);
	if (!access(EVENT_SOURCES "/msr/events/tsc", F_OK))
		platform_add(platform, &tsc_pmu, false);
	else
		text_append(&description, ", and no msr/tsc event");
}
