// SPDX-License-Identifier: GPL-2.0-only
/* pmu-group metrics: what in a folder of perf's tables the PMU cannot count as it is written. */
#include <stdlib.h>
#include <string.h>

#include "model/notation.h"
#include "model/solver.h"
#include "pmu-group/catalog.h"
#include "pmu-group/expansion.h"
#include "pmu-group/options.h"
#include "pmu-group/pack_print.h"

/* The values of MetricConstraint, and when perf still makes a group under each. */
static const struct constraint {
	const char *name;
	const char *grouped; /* NULL for never */
} constraints[] = {
	{ "", "" },
	{ "NO_GROUP_EVENTS", NULL },
	{ "NO_GROUP_EVENTS_NMI", ", as perf makes it with the NMI watchdog off" },
	{ "NO_NMI_WATCHDOG", ", as perf makes it with the NMI watchdog off" },
	{ "NO_THRESHOLD_AND_NMI", ", as perf makes it with the NMI watchdog off" },
	{ "NO_GROUP_EVENTS_SMT", ", as perf makes it with SMT off" },
};

struct totals {
	int events, refused, outside_events;
	int metrics, ungroupable, broken, outside_metrics;
};

static void start_report(const struct table_entry *entry)
{
	printf("%s: %s %s: ", entry->file, entry->expression ? "metric" : "event", entry->name);
}

static void check_event(const struct tables *tables, const struct table_entry *event,
			struct totals *totals)
{
	const struct table_entry *first = tables_find(tables, event->name, false,
						      event->member.flags);
	struct group alone = { 1, options.request.cpu_wide, { event->member } };
	struct solution solution;

	totals->events++;
	if (event->unit) {
		start_report(event);
		printf("outside the core PMU, on %s\n", event->unit);
		totals->outside_events++;
		return;
	}
	if (!first->unit && first->member.config != event->member.config) {
		start_report(event);
		printf("warning: 0x%llx here, but 0x%llx in %s, which metrics are checked with\n",
		       event->member.config, first->member.config, first->file);
	}
	solve(options.pmu, &alone, &solution);
	if (!solution.rule)
		return;
	start_report(event);
	printf("0x%llx (perf JSON) is refused%s with %s: %s [%s]\n", event->member.config,
	       solution.rule->kind == RULE_PARTNER ? " alone" : "",
	       errno_name(solution.verdict.error),
	       solution_explain(TEXT(EXPLANATION_SIZE), options.pmu, &alone, &solution),
	       solution.rule->name);
	totals->refused++;
}

/* Why the events do not open in the order of the expression. */
static void print_reason(const struct pool *pool)
{
	struct solution solution;
	struct bin all = {};
	struct group group;

	for (; all.count < pool->count && all.count < GROUP_MAX_MEMBERS; all.count++)
		all.events[all.count] = (short)all.count;
	bin_group(pool, &all, &group);
	solve(pool->pmu, &group, &solution);
	if (solution.rule)
		printf("%s [%s]\n",
		       solution_explain(TEXT(EXPLANATION_SIZE), pool->pmu, &group, &solution),
		       solution.rule->name);
	else if (pool->count > GROUP_MAX_MEMBERS)
		printf("it has more than %d events\n", GROUP_MAX_MEMBERS);
	else
		puts("a known defect makes the driver refuse it");
}

static bool check_grouping(const struct table_entry *metric, const struct pool *pool,
			   const char *when)
{
	struct packing packing;
	bool one_group;

	pack(pool, &packing);
	one_group = packing.nr_bins <= 1 && !packing.nr_left_out;
	if (!one_group) {
		start_report(metric);
		printf("cannot be one group%s: ", when);
		print_reason(pool);
		printf("  codes (perf JSON):");
		for (int i = 0; i < pool->count; i++)
			if (pool->events[i].candidate.nr_alternatives)
				printf(" %s=0x%llx", pool->events[i].text,
				       pool->events[i]
					       .candidate.alternatives[0]
					       .inputs[INPUT_CODE]);
		printf("\n  in %d group%s: ", packing.nr_bins, plural(packing.nr_bins));
		packing_print(stdout, pool, &packing);
		for (int i = 0; i < packing.nr_left_out; i++)
			printf("%s %s", i ? "," : " without",
			       pool->events[packing.left_out[i]].text);
		putchar('\n');
	}
	packing_free(&packing);
	return one_group;
}

static bool check_each_alone(const struct table_entry *metric, const struct pool *pool)
{
	bool all_open = true;

	for (int i = 0; i < pool->count; i++) {
		if (arrange(pool, &(struct bin){ .count = 1, .events = { (short)i } }))
			continue;
		start_report(metric);
		printf("cannot be counted: perf opens %s alone, and %s\n", pool->events[i].text,
		       left_out_reason(TEXT(EXPLANATION_SIZE), pool, i));
		all_open = false;
	}
	return all_open;
}

static bool can_count(const struct table_entry *metric, const struct expansion *expansion,
		      const struct constraint *constraint)
{
	struct text *when = TEXT(512);
	struct pool pool;
	bool opens;

	pool_init(&pool, options.pmu, options.request.cpu_wide);
	for (int i = 0; i < expansion->count; i++) {
		const struct operand *operand = expansion->operands[i];

		if (operand->kind == OPERAND_EVENT)
			pool_add(&pool, operand->member, formatted("%s", operand->text));
	}
	if (constraint->grouped) {
		text_append(when, constraint->grouped);
		opens = check_grouping(metric, &pool, describe_machine(when, expansion));
	} else {
		opens = check_each_alone(metric, &pool);
	}
	/* Under the other constraints perf opens them alone on some machines. */
	if (opens && constraint->grouped && *constraint->grouped)
		opens = check_each_alone(metric, &pool);
	pool_free(&pool);
	return opens;
}

static bool report_problems(const struct table_entry *metric, const struct expansion *expansion)
{
	bool any = false;

	for (int i = 0; i < expansion->count; i++) {
		if (expansion->operands[i]->kind != OPERAND_PROBLEM)
			continue;
		start_report(metric);
		printf("cannot be read: %s\n", expansion->operands[i]->text);
		any = true;
	}
	return any;
}

static void add_outside(struct text *pmus_used, const struct expansion *expansion)
{
	for (int i = 0; i < expansion->count; i++) {
		const struct operand *operand = expansion->operands[i];

		if (operand->kind == OPERAND_OUTSIDE &&
		    !word_listed(pmus_used->string, operand->text))
			text_add(pmus_used, "%s%s", pmus_used->length ? " " : "", operand->text);
	}
}

static const struct constraint *find_constraint(const struct table_entry *metric)
{
	for (size_t i = 0; i < ARRAY_SIZE(constraints); i++)
		if (!strcmp(constraints[i].name, metric->constraint ?: ""))
			return &constraints[i];
	start_report(metric);
	printf("cannot be read: perf knows no MetricConstraint '%s'\n", metric->constraint);
	return NULL;
}

/* Of the machines on which a metric fails in one way, only the first is reported. */
static void check_metric(const struct table_entry *metric, struct totals *totals)
{
	const struct constraint *constraint = find_constraint(metric);
	bool broken = !constraint, ungroupable = false;
	struct text *outside = TEXT(512);
	struct machines machines = {};
	struct expansion expansion;

	while (expand_next(metric, &machines, &expansion)) {
		broken = broken || report_problems(metric, &expansion);
		ungroupable = ungroupable ||
			      (constraint && !can_count(metric, &expansion, constraint));
		add_outside(outside, &expansion);
		free(expansion.operands);
	}
	if (outside->length) {
		start_report(metric);
		printf("uses events outside the core PMU, on %s\n", outside->string);
		totals->outside_metrics++;
	}
	totals->metrics++;
	totals->broken += broken;
	totals->ungroupable += ungroupable;
}

enum status metrics_command(void)
{
	const struct tables *tables = catalog_read_tables(options.arguments[0]);
	struct totals totals = {};

	expansions_init(tables);
	for (int i = 0; i < tables->count; i++)
		if (!tables->entries[i].expression)
			check_event(tables, &tables->entries[i], &totals);
	for (int i = 0; i < tables->count; i++)
		if (tables->entries[i].expression)
			check_metric(&tables->entries[i], &totals);

	printf("%d event%s on %s: %d refused, %d outside the core PMU\n", totals.events,
	       plural(totals.events), options.pmu->name, totals.refused, totals.outside_events);
	printf("%d metric%s: %d cannot be one group, %d cannot be read, %d outside the core PMU\n",
	       totals.metrics, plural(totals.metrics), totals.ungroupable, totals.broken,
	       totals.outside_metrics);
	return totals.refused || totals.ungroupable || totals.broken ? STATUS_REFUSED :
								       STATUS_ACCEPTED;
}
