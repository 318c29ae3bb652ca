// SPDX-License-Identifier: GPL-2.0-only
/* pmu-group check. Groups are answered as they are read, so memory does not grow with input. */
#include "pmu-group/check.h"
#include "pmu-group/options.h"

struct progress {
	enum status status;
	bool after_lone_event, lone_events;
	const char *source;
	long line;
};

/* Notices events side by side without braces, which is what bash leaves of an unquoted {a,b}. */
static void watch_braces(struct progress *progress, const struct typed_group *typed)
{
	bool lone = !has_braces(typed);

	/* The arguments share one buffer for their names, and so count as one line. */
	progress->lone_events |= lone && progress->after_lone_event &&
				 progress->source == typed->file->name &&
				 progress->line == typed->file->line_number;
	progress->after_lone_event = lone;
	progress->source = typed->file->name;
	progress->line = typed->file->line_number;
}

static void check_group(void *context, const struct typed_group *typed)
{
	static char explanation[GROUP_TEXT_SIZE], setup[SETUP_SIZE];
	const struct group *group = &typed->group;
	struct finding finding = { .typed = typed };
	const struct solution *solution = &finding.solution;
	const struct pmu *pmu = options.pmu;
	struct progress *progress = context;
	struct repair repair;
	struct live live = {};

	watch_braces(progress, typed);
	solve(pmu, group, &finding.solution);
	warnings_find(&finding.warnings, pmu, group, solution);
	if (solution->rule) {
		finding.explanation =
			solution_explain(&(struct text){ explanation, sizeof(explanation), 0 }, pmu,
					 group, solution);
	} else if (pmu->describe_setup) {
		setup[0] = '\0';
		pmu->describe_setup(&(struct text){ setup, sizeof(setup), 0 }, group, solution);
		finding.setup = setup;
	}
	if ((solution->rule || finding.warnings.driver.error) &&
	    (!options.json || options.repairs)) {
		repair_find(&repair, typed);
		finding.repair = &repair;
	}
	if (options.live) {
		live_ask(&live, group);
		finding.live = &live;
	}

	if (options.json)
		finding_print_json(&finding);
	else
		finding_print_text(&finding);
	if (solution->rule || (finding.live && !finding.live->scheduled))
		progress->status = STATUS_REFUSED;
	if (finding.repair)
		repair_free(&repair);
	if (ferror(stdout))
		die("cannot write the output: %m");
}

enum status check_command(void)
{
	struct progress progress = { .status = STATUS_ACCEPTED };

	if (options.live)
		live_require(options.pmu);
	input_read(check_group, &progress);
	if (progress.lone_events)
		note("hint: events outside braces were judged one by one; for a group write '{a,b}', in quotes, since the shell removes bare braces");
	return progress.status;
}
