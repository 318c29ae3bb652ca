// SPDX-License-Identifier: GPL-2.0-only
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "device-tests/device_laws.h"
#include "lib/base/fixes.h"
#include "lib/base/settings.h"
#include "lib/cpus.h"
#include "lib/report.h"
#include "model/crashes.h"

static bool has_failed;

bool expect(bool holds, const struct group *group, enum symptom symptom, const char *format, ...)
{
	const struct defect *known = known_bug_explaining(group, symptom);
	char message[512];
	va_list args;

	case_note_group_opened();
	blame_failures_on(known);
	if (!holds) {
		va_start(args, format);
		vsnprintf(message, sizeof(message), format, args);
		va_end(args);
		fail_case_at_once(group, "%s", message);
		has_failed = has_failed || !known;
	}
	blame_failures_on(NULL);
	return holds;
}

bool law_has_failed(void)
{
	return has_failed;
}

static bool suits_pool(const struct device_law *law, const struct target *target,
		       const struct pool *pool)
{
	return !law->needs || law->needs(target, pool);
}

static bool law_applies(const struct device_law *law, const struct target *target)
{
	if (target->problem[0])
		return false;
	for_each_pool(pool, target)
		if (suits_pool(law, target, pool))
			return true;
	return false;
}

int device_laws_plan(const struct device_law *laws, size_t count)
{
	int cases = 0;

	find_targets();
	for_each_target(target)
		for (size_t i = 0; i < count; i++)
			if (law_applies(&laws[i], target))
				cases++;
	return cases;
}

static void check_law(const struct device_law *law, const struct target *target)
{
	has_failed = false;
	move_to_target(target);
	if (law->check)
		law->check(target);
	for_each_pool(pool, target) {
		if (law->check_pool && suits_pool(law, target, pool) && !has_failed)
			law->check_pool(target, pool);
		session_close(sessions);
		singles_close();
	}
	report_case(text_add(TEXT(256), "%s: %s", target->described.record, law->text));
}

void device_laws_check(const struct device_law *laws, size_t count)
{
	for_each_target(target)
		for (size_t i = 0; i < count; i++)
			if (law_applies(&laws[i], target))
				check_law(&laws[i], target);
}

/* A driver that is known to crash is alone on its board. */
static const struct crash *known_crash(void)
{
	return crash_in_laws(targets->described.pattern, program_invocation_short_name);
}

void device_report_start(int cases)
{
	if (!cases)
		report_skip_all("these laws apply to no PMU of this guest");
	/* The runner knows a crash by the report that ends the guest, even if that is UBSAN's. */
	if (settings()->may_crash)
		set_in_guest("/proc/sys/kernel/panic_on_warn", true);
	report_start(any_pmu.name, known_crash() ? cases + 1 : cases);
}

static bool kernel_has_ubsan(void)
{
	FILE *symbols = fopen("/proc/kallsyms", "re");
	bool found = false;
	char line[512];

	if (!symbols)
		return false;
	while (!found && fgets(line, sizeof(line), symbols))
		found = strstr(line, "__ubsan_handle_out_of_bounds");
	fclose(symbols);
	return found;
}

/* We are still here, so the kernel has survived. */
static void report_survival(const struct crash *crash)
{
	if (crash->needs_ubsan && !kernel_has_ubsan())
		report_skip(crash->case_name, "only a kernel with UBSAN shows a bad index");
	else
		report_defect(crash->case_name, &crash->defect, false);
}

void device_report_finish(void)
{
	if (known_crash())
		report_survival(known_crash());
	report_finish();
}
