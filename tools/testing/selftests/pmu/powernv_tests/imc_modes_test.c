// SPDX-License-Identifier: GPL-2.0-only
/*
 * A core's in-memory counters work in one of three modes: they count for the core, count for a
 * thread, or trace. While any event of one mode is open, even in another group, the driver must
 * refuse the other two with EBUSY. Before commit a36e8ba60b99 it did not, and they corrupted each
 * other's data.
 */
#include "lib/base/platform.h"
#include "lib/base/settings.h"
#include "lib/report.h"
#include "lib/scenario.h"
#include "model/notation/names.h"

#define FIRST_COUNTER 0x8

struct mode {
	const char *device;
	bool cpu_wide;
	u64 period;
	/* A refused event leaves the core's counters on for good, so only a guest may try one. */
	bool refusal_leaks;
};

static const struct mode core = { "core_imc", .cpu_wide = true, .refusal_leaks = true };
static const struct mode thread = { .device = "thread_imc" };
static const struct mode trace = { "trace_imc", .period = BIT(28) };

static const struct row {
	const struct mode *open, *refused;
} rows[] = {
	{ &core, &thread },  { &core, &trace }, { &thread, &core },
	{ &thread, &trace }, { &trace, &core }, { &trace, &thread },
};

static struct session *const first = &sessions[0];
static struct session *const second = &sessions[1];

static struct group group_of(const struct mode *mode)
{
	return (struct group){
		.count = 1,
		.cpu_wide = mode->cpu_wide,
		.members = { MEMBER(source_of_device(mode->device), FIRST_COUNTER,
				    .period = mode->period) },
	};
}

static const char *why_not(const struct row *row, const struct group *open,
			   const struct group *refused)
{
	const char *denied = group_denied(open) ?: group_denied(refused);

	if (!has_device(row->open->device) || !has_device(row->refused->device))
		return "this machine lacks one of the two modes";
	if (denied || settings()->guest)
		return denied;
	if (row->refused->refusal_leaks)
		return "its refusal would outlast the run, so it runs only in the runner's guests";
	return NULL;
}

static bool gets(const struct group *group, int error, const char *when)
{
	return expect_errno(group, when, kernel_probe(group).error, error);
}

static void check_row(const void *context)
{
	const struct row *row = context;
	const struct group open = group_of(row->open), refused = group_of(row->refused);
	const char *reason = why_not(row, &open, &refused);

	if (reason) {
		skip_case(reason);
		return;
	}
	if (!group_open(first, &open) || !group_open(second, &open))
		goto out;
	if (!gets(&refused, EBUSY, "opening it beside two events of the other mode"))
		goto out;
	session_close(second);
	if (!gets(&refused, EBUSY, "opening it beside the last event of the other mode"))
		goto out;
	session_close(first);
	gets(&refused, 0, "opening it once the other mode's events have closed");
out:
	session_close(second);
	session_close(first);
}

int main(void)
{
	report_start(require_pmu("imc"), ARRAY_SIZE(rows));
	for (const struct row *row = rows; row < rows + ARRAY_SIZE(rows); row++) {
		run_case_with_retry(check_row, row);
		report_case(text_add(TEXT(96), "%s excludes %s", row->open->device,
				     row->refused->device));
	}
	report_finish();
}
