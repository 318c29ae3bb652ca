// SPDX-License-Identifier: GPL-2.0-only
/* pmu-group metrics: what in a folder of perf's tables the PMU cannot count as it is written. */
#include <stdlib.h>
#include <string.h>

#include "model/notation.h"
#include "model/solver.h"
#include "pmu-group/catalog.h"
#include "pmu-group/expression.h"
#include "pmu-group/options.h"
#include "pmu-group/pack_print.h"
#include "pmu-group/suggest.h"

#define MAX_NESTING 64

enum visit {
	UNSEEN,
	OPEN,
	DONE
};

/* The events of one metric, and of those that it uses. */
struct expansion {
	const struct tables *tables;
	const struct table_entry *metric;
	u8 *visits; /* enum visit, for each entry of the tables */
	struct pool pool;
	struct text *outside; /* the other PMUs that it uses */
	bool broken;
};

struct totals {
	int events, refused, outside_events;
	int metrics, ungroupable, broken, outside_metrics;
};

static void start_report(const struct table_entry *entry)
{
	printf("%s: %s %s: ", entry->file, entry->expression ? "metric" : "event", entry->name);
}

static const struct table_entry *find_entry(const struct tables *tables, const char *name,
					    bool metric)
{
	for (int i = 0; i < tables->count; i++)
		if (!!tables->entries[i].expression == metric &&
		    !strcasecmp(tables->entries[i].name, name))
			return &tables->entries[i];
	return NULL;
}

static void check_event(const struct tables *tables, const struct table_entry *event,
			struct totals *totals)
{
	const struct table_entry *first = find_entry(tables, event->name, false);
	struct group alone = { 1, options.cpu_wide, { RAW(event->code) } };
	struct solution solution;

	totals->events++;
	if (event->unit) {
		start_report(event);
		printf("outside the core PMU, on %s\n", event->unit);
		totals->outside_events++;
		return;
	}
	if (!first->unit && first->code != event->code) {
		start_report(event);
		printf("warning: 0x%llx here, but 0x%llx in %s, which metrics are checked with\n",
		       event->code, first->code, first->file);
	}
	solve(options.pmu, &alone, &solution);
	if (!solution.rule)
		return;
	start_report(event);
	printf("0x%llx (perf JSON) is refused%s with %s: %s [%s]\n", event->code,
	       solution.rule->kind == RULE_PARTNER ? " alone" : "",
	       errno_name(solution.verdict.error),
	       solution_explain(TEXT(EXPLANATION_SIZE), options.pmu, &alone, &solution),
	       solution.rule->name);
	totals->refused++;
}

static void report_broken(struct expansion *expansion)
{
	start_report(expansion->metric);
	expansion->broken = true;
}

static void add_outside(struct expansion *expansion, const char *pmu)
{
	if (!word_listed(expansion->outside->string, pmu))
		text_add(expansion->outside, "%s%s", expansion->outside->length ? " " : "", pmu);
}

/* The PMU before the slash, if the operand has one that is no part of the notation. */
static bool names_other_pmu(const struct parser *parser, const char *operand)
{
	size_t length = strlen(parser->unknown_name);

	return length && !strncmp(operand, parser->unknown_name, length) && operand[length] == '/';
}

static void add_event(struct expansion *expansion, const char *operand)
{
	const struct table_entry *entry = find_entry(expansion->tables, operand, false);
	struct parser parser = { .pmu = options.pmu, .lookup = catalog_lookup };
	struct pool *pool = &expansion->pool;
	const char *nearest = "";
	struct group group;

	if (entry && entry->unit) {
		add_outside(expansion, entry->unit);
		return;
	}
	/* perf opens a name once, however often it is used. */
	for (int i = 0; i < pool->count; i++)
		if (!strcasecmp(pool->events[i].text, operand))
			return;

	parser_start(&parser, operand);
	if (parser_next(&parser, &group) == 1) {
		if (pool->count == PACK_MAX_EVENTS)
			die("%s: metric %s has more than %d events", expansion->metric->file,
			    expansion->metric->name, PACK_MAX_EVENTS);
		pool_add(pool, group.members[0], allocated(strdup(operand)));
	} else if (names_other_pmu(&parser, operand)) {
		add_outside(expansion, parser.unknown_name);
	} else {
		struct text *names = TEXT(SUGGESTIONS_SIZE);

		if (parser.unknown_name[0])
			nearest = suggest_names(names, parser.unknown_name);
		report_broken(expansion);
		printf("cannot be read: %s%s%s\n", parser.message,
		       *nearest ? "; the nearest names are: " : "", nearest);
	}
}

static void expand(struct expansion *expansion, const struct table_entry *metric, int depth)
{
	u8 *visit = &expansion->visits[metric - expansion->tables->entries];
	struct text *operand = TEXT(OPERAND_SIZE);
	const char *at = metric->expression;

	if (*visit == DONE)
		return;
	if (*visit == OPEN || depth > MAX_NESTING) {
		report_broken(expansion);
		if (*visit == OPEN)
			printf("cannot be read: %s is defined by itself\n", metric->name);
		else
			printf("cannot be read: metrics nest more than %d deep\n", MAX_NESTING);
		return;
	}
	*visit = OPEN;
	while (expression_next_operand(&at, operand)) {
		const struct table_entry *used = find_entry(expansion->tables, operand->string,
							    true);

		/* A metric may have the name of the event that it scales. */
		if (used && !(used == metric && catalog_find(operand->string)))
			expand(expansion, used, depth + 1);
		else
			add_event(expansion, operand->string);
	}
	*visit = DONE;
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

static bool check_grouping(const struct table_entry *metric, const struct pool *pool)
{
	struct packing packing;
	bool one_group;

	pack(pool, &packing);
	one_group = packing.nr_bins <= 1 && !packing.nr_left_out;
	if (!one_group) {
		start_report(metric);
		printf("cannot be one group: ");
		print_reason(pool);
		printf("  codes (perf JSON):");
		for (int i = 0; i < pool->count; i++)
			if (pool->events[i].demand.nr_ways)
				printf(" %s=0x%llx", pool->events[i].text,
				       pool->events[i].demand.ways[0].words[WORD_CODE]);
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

static void check_metric(const struct tables *tables, const struct table_entry *metric,
			 struct totals *totals)
{
	struct expansion expansion = { .tables = tables, .metric = metric, .outside = TEXT(512) };

	expansion.visits = allocated(calloc(tables->count, sizeof(*expansion.visits)));
	pool_init(&expansion.pool, options.pmu, options.cpu_wide);
	expand(&expansion, metric, 0);
	if (expansion.outside->length) {
		start_report(metric);
		printf("uses events outside the core PMU, on %s\n", expansion.outside->string);
		totals->outside_metrics++;
	}
	totals->metrics++;
	totals->broken += expansion.broken;
	totals->ungroupable += !check_grouping(metric, &expansion.pool);
	pool_free(&expansion.pool);
	free(expansion.visits);
}

enum status metrics_command(void)
{
	static struct tables tables;
	struct totals totals = {};

	tables_read(&tables, options.arguments[0]);
	catalog_use_tables(&tables);
	for (int i = 0; i < tables.count; i++)
		if (!tables.entries[i].expression)
			check_event(&tables, &tables.entries[i], &totals);
	for (int i = 0; i < tables.count; i++)
		if (tables.entries[i].expression)
			check_metric(&tables, &tables.entries[i], &totals);

	printf("%d event%s on %s: %d refused, %d outside the core PMU\n", totals.events,
	       plural(totals.events), options.pmu->name, totals.refused, totals.outside_events);
	printf("%d metric%s: %d cannot be one group, %d cannot be read, %d outside the core PMU\n",
	       totals.metrics, plural(totals.metrics), totals.ungroupable, totals.broken,
	       totals.outside_metrics);
	return totals.refused || totals.ungroupable || totals.broken ? STATUS_REFUSED :
								       STATUS_ACCEPTED;
}
