// SPDX-License-Identifier: GPL-2.0-only
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "pmu-group/catalog.h"
#include "pmu-group/metric_constraint.h"
#include "pmu-group/expansion.h"
#include "pmu-group/input.h"
#include "pmu-group/options.h"
#include "pmu-group/outside.h"
#include "pmu-group/selection.h"
#include "pmu-group/suggest.h"

#define SEPARATORS ", \t\r\n"
#define MAX_METRICS 4096

/* The tool events that every perf has a name for. The others only stand for numbers. */
#define TIMES_OF_PERF "duration_time user_time system_time"

struct selection {
	const struct request *request;
	bool thresholds;
	struct metric *metrics;
	int count;
};

static bool matches_group(const char *groups, const char *pattern)
{
	char *copy = formatted("%s", groups);
	bool found = !strcasecmp(pattern, "all");

	for (char *rest = copy; rest && !found;)
		found = !fnmatch(pattern, strsep(&rest, ";"), FNM_CASEFOLD);
	free(copy);
	return found;
}

bool metric_matches(const struct table_entry *metric, const char *pattern)
{
	return !fnmatch(pattern, metric->name, FNM_CASEFOLD) ||
	       matches_group(metric->groups && *metric->groups ? metric->groups : "No_group",
			     pattern);
}

bool names_metrics(const char *name)
{
	const struct tables *tables = catalog_has_tables() ? catalog_metrics() : NULL;

	for (int i = 0; tables && i < tables->count; i++)
		if (tables->entries[i].expression && metric_matches(&tables->entries[i], name))
			return true;
	return false;
}

static bool is_grouped(const struct table_entry *entry)
{
	enum ungrouped when = when_ungrouped(entry);

	if (when == UNKNOWN_CONSTRAINT)
		die("%s: metric %s: perf knows no MetricConstraint '%s'", entry->file, entry->name,
		    entry->constraint);
	return when == UNGROUPED_NEVER || (when == UNGROUPED_WITH_WATCHDOG && !options.reserve) ||
	       (when == UNGROUPED_WITH_SMT && options.smt_off);
}

/* In the tables, a ? in an event of another PMU is the number of a chip or core. */
static void add_event(struct metric *metric, const char *event, const char *modifiers)
{
	char *text = formatted("%s%s%s", event, *modifiers && !strpbrk(event, ":/") ? ":" : "",
			       modifiers);
	static bool told;
	struct typed_group typed;

	if (strchr(text, '?') && !told) {
		note("warning: %s and its like are written for chip or core 0 alone; perf stat -M counts on each",
		     metric->name);
		told = true;
	}
	for (char *mark = text; (mark = strchr(mark, '?'));)
		*mark = '0';
	if (!typed_from_text(&typed, text))
		die("-M %s: %s", metric->name, typed.parser.message);
	words_add(&metric->events, text);
	free(text);
}

static void add_metric(struct selection *selection, const struct table_entry *entry,
		       const char *pattern, const char *modifiers)
{
	struct metric metric = { .entry = entry,
				 .loose_in_perf = matches_group(entry->loose_in, pattern) };
	struct expansion expansion;

	metric.name = formatted("%s%s%s%s", entry->member.flags & MEMBER_ATOM ? "cpu_atom@" : "",
				entry->name, *modifiers ? ":" : "", modifiers);
	for (int i = 0; i < selection->count; i++) {
		if (!strcasecmp(selection->metrics[i].name, metric.name)) {
			free(metric.name);
			return;
		}
	}
	if (selection->count == MAX_METRICS)
		die("-M takes at most %d metrics", MAX_METRICS);
	metric.grouped = is_grouped(entry) && !selection->request->no_group;
	expand_for(entry, !options.smt_off,
		   selection->request->cpu_wide || options.request.cpu_wide, selection->thresholds,
		   &expansion);
	for (int i = 0; i < expansion.count; i++) {
		const struct operand *operand = expansion.operands[i];

		if (operand->kind == OPERAND_PROBLEM)
			die("%s: metric %s cannot be read: %s", entry->file, entry->name,
			    operand->text);
		if (operand->kind != OPERAND_TOOL)
			add_event(&metric, operand->key, modifiers);
		else if (word_listed(TIMES_OF_PERF, operand->key))
			words_add(&metric.tools, operand->key);
	}
	free(expansion.operands);
	selection->metrics = grown(selection->metrics, selection->count, sizeof(metric));
	selection->metrics[selection->count++] = metric;
}

static void add_matches(struct selection *selection, const struct tables *tables, char *word)
{
	const char *name = strsep(&word, ":"), *nearest;
	bool any = false;

	for (int i = 0; i < tables->count; i++) {
		if (tables->entries[i].expression && metric_matches(&tables->entries[i], name)) {
			add_metric(selection, &tables->entries[i], name, word ?: "");
			any = true;
		}
	}
	if (any)
		return;
	if (!names_metrics("all"))
		die("these tables of %s have no metrics; --events DIR takes them from a newer Linux's tools/perf/pmu-events/arch",
		    options.pmu->name);
	nearest = suggest_metrics(TEXT(SUGGESTIONS_SIZE), tables, name);
	if (*nearest)
		die("%s has no metric or metric group '%s'; the nearest are: %s", options.pmu->name,
		    name, nearest);
	die("%s has no metric or metric group '%s'; see pmu-group list --pmu %s -M all",
	    options.pmu->name, name, options.pmu->name);
}

int metrics_select(const struct request *request, bool thresholds, struct metric **metrics)
{
	struct selection selection = { .request = request, .thresholds = thresholds };
	const struct tables *tables = catalog_metrics();

	expansions_init(tables);
	for (int i = 0; i < request->metrics.count; i++) {
		char *names = formatted("%s", request->metrics.items[i]), *rest;

		if (!names[strspn(names, SEPARATORS)])
			die("-M names no metric");
		for (char *word = strtok_r(names, SEPARATORS, &rest); word;
		     word = strtok_r(NULL, SEPARATORS, &rest))
			add_matches(&selection, tables, word);
		free(names);
	}
	*metrics = selection.metrics;
	return selection.count;
}

bool metrics_need_cpu(const struct request *request)
{
	struct metric *metrics;
	int count = metrics_select(request, false, &metrics);
	struct typed_group typed;
	bool all = true;

	for (int i = 0; i < count; i++)
		for (int n = 0; all && n < metrics[i].events.count; n++)
			all = typed_from_text(&typed, metrics[i].events.items[n]) &&
			      needs_cpu(typed.group.members);
	metrics_free(metrics, count);
	return all;
}

void metrics_free(struct metric *metrics, int count)
{
	for (int i = 0; i < count; i++) {
		free(metrics[i].name);
		words_free(&metrics[i].events);
		words_free(&metrics[i].tools);
	}
	free(metrics);
}
