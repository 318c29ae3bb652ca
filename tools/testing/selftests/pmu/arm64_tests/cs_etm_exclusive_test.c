// SPDX-License-Identifier: GPL-2.0-only
/* A task or a CPU has one CoreSight trace event at a time, even in separate groups. */
#include "lib/events.h"
#include "lib/platform.h"
#include "lib/report.h"

static bool answers(struct verdict got, const struct group *group, struct verdict expected)
{
	if (!verdict_equal(got, expected))
		report_mismatch(group, expected, got);
	return verdict_equal(got, expected);
}

static void check_scope(bool cpu_wide)
{
	const struct verdict opens = { 1, 0 }, busy = { 0, EBUSY };
	const struct group trace = { 1, cpu_wide, { MEMBER(SOURCE_CS_ETM, 0) } };
	const char *name = text_add(TEXT(96),
				    "a second trace event waits for the first to close (%s)",
				    scope_name(cpu_wide));
	struct session first = {};
	bool passed;

	if (group_denied(&trace)) {
		report_skip(name, group_denied(&trace));
		return;
	}
	passed = answers(session_ask(&first, &trace), &trace, opens) &&
		 answers(kernel_verdict(&trace), &trace, busy);
	session_close(&first);
	report_result(name, passed && answers(kernel_verdict(&trace), &trace, opens));
}

int main(void)
{
	report_start(require_pmu("cs_etm"), 2);
	check_scope(false);
	check_scope(true);
	report_finish();
}
