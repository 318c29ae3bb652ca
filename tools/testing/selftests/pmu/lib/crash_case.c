// SPDX-License-Identifier: GPL-2.0-only
#include <err.h>
#include <stdlib.h>

#include "lib/base/platform.h"
#include "lib/base/settings.h"
#include "lib/crash_case.h"
#include "lib/cpus.h"
#include "lib/report.h"
#include "model/crashes.h"
#include "model/notation/names.h"

/* From this log level on, the console has a warning. After a crash, nothing else can tell of it. */
#define SHOW_WARNINGS 5

void run_crash_case(struct member event, void (*check)(struct group *group))
{
	const struct crash *crash = crash_of_program(program_invocation_short_name);
	struct group group = { .count = 1, .cpu_wide = true, .members = { event } };

	if (!crash)
		errx(EXIT_FAILURE, "model/known/crashes.c does not list this program");
	if (!has_device(crash->device))
		report_skip_all("needs the PMU %s", crash->device);
	if (!settings()->guest)
		report_skip_all("this crashes the kernel, so runs only in the runner's guests");
	group.members[0].source = source_of_device(crash->device);

	set_in_guest("/proc/sys/kernel/printk", SHOW_WARNINGS);
	report_start(any_pmu.name, 1);
	check(&group);
	report_case_defect(crash->case_name, &crash->defect, false);
	report_finish();
}
