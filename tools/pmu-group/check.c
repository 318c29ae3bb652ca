// SPDX-License-Identifier: GPL-2.0-only
/* pmu-group check. Groups are answered as they are read, so memory does not grow with input. */
#include <stdio.h>
#include <stdlib.h>

#include "pmu-group/check.h"
#include "pmu-group/options.h"
#include "pmu-group/perf_groups.h"

struct progress {
	enum status status;
	bool lone_events;
};

/* Notices events side by side without braces, which is what bash leaves of an unquoted {a,b}. */
static bool has_lost_braces(const struct typed_list *list)
{
	for (int i = 1; i < list->count; i++)
		if (list->groups[i].option < 0 && !has_braces(&list->groups[i]) &&
		    !has_braces(&list->groups[i - 1]))
			return true;
	return false;
}

static void check_group(struct progress *progress, const struct typed_group *typed,
			const struct turn *turn)
{
	static char explanation[GROUP_TEXT_SIZE], setup[SETUP_SIZE];
	const struct group *group = &typed->group;
	struct finding finding = { .typed = typed, .turn = turn };
	const struct solution *solution = &finding.solution;
	const struct pmu *pmu = options.pmu;
	struct repair repair;
	struct live live = {};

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
		for (int i = 0; i < group->count; i++)
			if (typed->parser.parts[i].outside)
				die("--live opens no tracepoint, breakpoint or event of another PMU, such as %.*s",
				    SPAN_OF(typed, members[i]));
		live_ask(&live, group);
		finding.live = &live;
	}

	if (options.json)
		finding_print_json(&finding);
	else
		finding_print_text(&finding);
	/* What perf itself regroups is no mistake in a perf command. */
	if ((solution->rule && !(turn && turn->regrouped && typed->request->from_perf)) ||
	    (finding.live && !finding.live->scheduled))
		progress->status = STATUS_REFUSED;
	if (finding.repair)
		repair_free(&repair);
	if (ferror(stdout))
		die("cannot write the output: %m");
}

static void check_list(void *context, const struct typed_list *list)
{
	struct turn *turns = turns_find(list);
	struct progress *progress = context;

	progress->lone_events |= has_lost_braces(list);
	for (int i = 0; i < list->count; i++)
		check_group(progress, &list->groups[i], turns ? &turns[i] : NULL);
	if (turns && !options.json)
		turns_print(list, turns);
	free(turns);
}

enum status check_command(void)
{
	struct progress progress = { .status = STATUS_ACCEPTED };

	if (options.live)
		live_require(options.pmu);
	input_read(&(struct visitor){ check_list, &progress, perf_groups_of_metrics });
	if (progress.lone_events)
		note("hint: events outside braces were judged one by one; for a group write '{a,b}', in quotes, since the shell removes bare braces");
	return progress.status;
}
