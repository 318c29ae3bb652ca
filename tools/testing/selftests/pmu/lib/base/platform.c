// SPDX-License-Identifier: GPL-2.0-only
/* This file finds out which PMUs this machine has. The detect_*.c files know each architecture. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>

#include "lib/base/detect.h"
#include "lib/base/platform.h"
#include "lib/base/settings.h"

struct pmu fitted_pmu;

/* Returns a text that appends to the string which is already in @buffer. */
static struct text text_continuing(char *buffer, size_t size)
{
	return (struct text){ .string = buffer, .size = size, .length = strlen(buffer) };
}

void platform_add(struct platform *platform, const struct pmu *pmu, bool is_core)
{
	struct text names = text_continuing(platform->pmus, sizeof(platform->pmus));

	if (is_core && pmu->is_fitted) {
		fitted_pmu = *pmu;
		fitted_pmu.events = event_table_of(pmu);
		pmu = &fitted_pmu;
	}
	if (is_core) {
		platform->core = pmu;
		platform->model = pmu_described(pmu);
	}
	pmu_row_names(&names, pmu);
}

/* Puts @pmu in the place of the core PMU that was detected, and keeps the other PMUs. */
static void replace_core(struct platform *platform, const struct pmu *pmu)
{
	struct text *old_core = TEXT(128), *others = TEXT(128);
	struct text names;

	/* The list starts with the names of the core PMU. */
	if (platform->core)
		pmu_row_names(old_core, platform->core);
	text_append(others, platform->pmus + old_core->length);

	platform->pmus[0] = '\0';
	platform->borrowed = true;
	platform->settle = NULL;
	platform_add(platform, pmu, true);

	names = text_continuing(platform->pmus, sizeof(platform->pmus));
	if (others->length && others->string[0] != ' ')
		text_append(&names, " ");
	text_append(&names, others->string);
}

/* Tests the core PMU as if it were another, where the environment asks for that. */
static void apply_as_pmu(struct platform *platform)
{
	const char *name = getenv(ENV_AS_PMU);

	if (!name && !platform->core)
		name = getenv(ENV_AS_PMU_IF_UNKNOWN);
	if (!name)
		return;
	/* .core may be a copy of the PMU's record, but then it points to the same name. */
	if (platform->core && pmu_named_or_exit(name)->name == platform->core->name)
		return;
	if (platform->has_core_driver)
		replace_core(platform, pmu_named_or_exit(name));
}

static void detect(struct platform *platform)
{
	struct text description;
	struct utsname system;

	uname(&system);
	snprintf(platform->description, sizeof(platform->description), "this machine is %s",
		 system.machine);
#if defined(__powerpc__)
	detect_power(platform);
#elif defined(__x86_64__) || defined(__i386__)
	detect_x86(platform);
#elif defined(__aarch64__)
	detect_arm64(platform);
#elif defined(__riscv)
	detect_riscv(platform);
#endif
	description = text_continuing(platform->description, sizeof(platform->description));
	if (*settings()->skip_devices)
		text_add(&description, ", once --skip-device has left out %s",
			 settings()->skip_devices);
	apply_as_pmu(platform);
}

const struct platform *platform(void)
{
	static struct platform found;

	if (!found.description[0])
		detect(&found);
	return &found;
}
