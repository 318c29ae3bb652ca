// SPDX-License-Identifier: GPL-2.0-only
#include <stdio.h>
#include <unistd.h>

#include "lib/compat/event.h"
#include "lib/compat/sampling_tests/misc.h"
#include "lib/events.h"
#include "lib/platform.h"
#include "lib/powerpc/events.h"
#include "lib/report.h"

int pvr;

static struct text *const stop_reason = TEXT(256);

void event_init_opts(struct event *event, u64 config, int type, const char *name)
{
	*event = (struct event){
		.attr = { .size = sizeof(event->attr), .type = type, .config = config },
		.name = name,
		.fd = -1,
	};
}

void event_init(struct event *event, u64 config)
{
	event_init_opts(event, config, PERF_TYPE_RAW, "event");
}

int event_open_with_group(struct event *event, int group_fd)
{
	event->fd = perf_event_open(&event->attr, 0, -1, group_fd);
	return event->fd < 0 ? -1 : 0;
}

int event_open(struct event *event)
{
	return event_open_with_group(event, -1);
}

void event_close(struct event *event)
{
	if (event->fd >= 0)
		close(event->fd);
	event->fd = -1;
}

bool have_hwcap2(unsigned long features)
{
	return (getauxval(AT_HWCAP2) & features) == features;
}

/* Linux's tests expect each CPU's own driver, and would fail on the generic one. */
#define OWN_DRIVERS "power9 " ON_POWER10_DRIVER

int platform_check_for_tests(void)
{
	pvr = PVR_VER(power_pvr());
	return first_pmu_in(OWN_DRIVERS, platform()->pmus) && !privilege()->no_kernel ? 0 : -1;
}

bool check_for_generic_compat_pmu(void)
{
	return !first_pmu_in(ON_POWER8 OWN_DRIVERS, platform()->pmus);
}

int test_stopped(enum test_outcome outcome, int line, const char *condition)
{
	/* The innermost condition comes first, and says the most. */
	if (!stop_reason->length)
		text_add(stop_reason, "line %d: %s", line, condition);
	return outcome;
}

int test_harness(int (*test)(void), const char *name)
{
	const char *pmu = require_pmu(OWN_DRIVERS);
	int outcome;

	/* These tests take any refusal for a constraint, so EACCES would pass them. */
	if (privilege()->no_kernel)
		report_skip_all("%s", privilege()->no_kernel);
	report_start(pmu, 1);
	outcome = test();
	if (outcome == TEST_SKIPPED) {
		report_skip(name, stop_reason->string);
	} else {
		if (outcome) {
			report_detail("failed", "%s", stop_reason->string);
			report_rerun_program();
		}
		report_result(name, !outcome);
	}
	report_finish();
}
