// SPDX-License-Identifier: GPL-2.0-only
/* From what was typed to a pool of events, and the needs among them. */
#include <stdlib.h>
#include <string.h>

#include "pmu-group/options.h"
#include "pmu-group/outside.h"
#include "pmu-group/pack.h"
#include "pmu-group/plan.h"
#include "pmu-group/selection.h"
#include "pmu-group/spelling.h"

#define MAX_NEEDS 4096

static void start_pool(struct pool *pool, bool cpu_wide)
{
	int general;

	if (pool->pmu && pool->cpu_wide != cpu_wide)
		die("some of the input counts on a CPU, and some per task; give -a for all of it");
	if (pool->pmu)
		return;
	pool_init(pool, options.pmu, cpu_wide);
	pool->reserve = options.reserve;
	pool->no_regroup = options.no_regroup;
	general = count_bits(pool->general_counters);
	if (pool->reserve && pool->reserve >= general)
		die("--reserve %d leaves nothing: %s has %d general counter%s", pool->reserve,
		    options.pmu->name, general, plural(general));
}

/* A group has room for only one slots, under whichever name. */
int plan_event(struct plan *plan, struct member member, char *text)
{
	struct pool *pool = &plan->pool;
	bool leads = leads_others(pool->pmu, &member);

	for (int i = 0; i < pool->count; i++) {
		if ((leads || !strcasecmp(pool->events[i].text, text)) &&
		    member_equal(&pool->events[i].member, &member)) {
			free(text);
			return i;
		}
	}
	if (pool->count == PACK_MAX_EVENTS)
		die("split takes at most %d events, with the partners that they need",
		    PACK_MAX_EVENTS);
	pool_add(pool, member, text);
	return pool->count - 1;
}

/* Takes over the name. */
static struct need *add_need(struct plan *plan, char *name)
{
	if (plan->nr_needs == MAX_NEEDS)
		die("split keeps at most %d metrics and groups whole", MAX_NEEDS);
	plan->needs = grown(plan->needs, plan->nr_needs, sizeof(*plan->needs));
	plan->needs[plan->nr_needs] = (struct need){ .name = name, .bin = -1 };
	return &plan->needs[plan->nr_needs++];
}

static void add_to_need(struct plan *plan, struct need *need, const struct typed_group *typed,
			int index)
{
	const struct member *member = &typed->group.members[index];
	int event = plan_event(plan, *member, member_spelling(typed, index, member));

	plan->pool.events[event].weak |= has_modifier(typed, index, 'W');
	need->sealed |= member->flags & LEADER_ONLY || has_modifier(typed, index, 'S');
	for (int i = 0; i < need->count; i++)
		if (need->events[i] == event)
			return;
	need->events = grown(need->events, need->count, sizeof(*need->events));
	need->events[need->count++] = (short)event;
}

static void pass_once(struct plan *plan, const char *text)
{
	if (!words_have(&plan->passed, text))
		words_add(&plan->passed, text);
}

/* Events of other hardware PMUs stay together, but apart from the rest. */
static void pass_others(struct plan *plan, const struct typed_group *typed)
{
	const struct member *members = typed->group.members;
	u64 left = 0;

	for (int i = 0; i < typed->group.count; i++)
		left |= is_other_hardware(&members[i]) ? BIT(i) : 0;
	while (left) {
		int first = lowest_bit(left);
		char *text;
		size_t size;
		FILE *stream = allocated(open_memstream(&text, &size));

		for_each_bit(i, left) {
			char *event;

			if (members[i].source != members[first].source)
				continue;
			event = member_spelling(typed, i, &members[i]);
			fprintf(stream, "%s%s",
				i != first	  ? "," :
				has_braces(typed) ? "{" :
						    "",
				event);
			free(event);
			left &= ~BIT(i);
		}
		if (has_braces(typed))
			fputs(has_modifier(typed, first, 'W') ? "}:W" : "}", stream);
		fclose(stream);
		pass_once(plan, text);
		if (needs_cpu(&members[first]) && !plan->pool.cpu_wide)
			note("warning: %s counts only on a CPU, as with perf stat -a", text);
		free(text);
	}
}

/* In one of our groups, a lone tracepoint or the like would have to take turns. */
static bool counts_all_the_time(const struct pool *pool, const struct typed_group *typed)
{
	const struct member *member = typed->group.members;

	return !has_braces(typed) && !member_is_core(member) &&
	       (typed->parser.parts[0].outside || typed->request->from_perf) &&
	       !breaks_own_rule(pool, *member, 0);
}

static void add_typed(struct plan *plan, const struct typed_group *typed)
{
	struct need *need = NULL;
	bool spans_pmus = false;

	pass_others(plan, typed);
	for (int i = 0; i < typed->group.count; i++) {
		const struct member *member = &typed->group.members[i];

		spans_pmus |= is_other_hardware(member);
		if (is_other_hardware(member))
			continue;
		if (plan->pool.count == PACK_MAX_EVENTS)
			die("%s: line %ld: split takes at most %d events", typed->source,
			    typed->line, PACK_MAX_EVENTS);
		if (options.keep_groups && has_braces(typed)) {
			need = need ?: add_need(plan, formatted("%.*s", SPAN_OF(typed, group)));
			add_to_need(plan, need, typed, i);
		} else if (counts_all_the_time(&plan->pool, typed)) {
			char *text = member_spelling(typed, i, member);

			pass_once(plan, text);
			free(text);
		} else {
			pool_add_typed(&plan->pool, typed, i, member);
			plan->pool.events[plan->pool.count - 1].loose = true;
		}
		if (member_is_named(typed, i))
			note("%.*s is %#llx (%s)", SPAN_OF(typed, parts[i].event), member->config,
			     member_origin(typed, i));
	}
	if (need)
		need->spans_pmus = spans_pmus;
}

/* We know nothing of other PMUs' counters, so their groups are weak, as perf makes them. */
static void pass_others_of_metric(struct plan *plan, char *const *events, int count)
{
	struct typed_group typed;
	char *text;
	size_t size;
	FILE *stream = allocated(open_memstream(&text, &size));

	for (int i = 0; i < count && i < GROUP_MAX_MEMBERS; i++)
		fprintf(stream, "%c%s", i ? ',' : '{', events[i]);
	fputs("}:W", stream);
	fclose(stream);
	if (!typed_from_text(&typed, text))
		die("-M: %s", typed.parser.message);
	pass_others(plan, &typed);
	free(text);
}

static void add_metric(struct plan *plan, const struct metric *metric)
{
	struct need *need = add_need(plan, formatted("%s", metric->name));
	struct words *others = &need->needs_cpu_wide;
	struct typed_group typed;

	need->is_metric = true;
	need->constraint = metric->grouped	     ? NULL :
			   metric->entry->constraint ?:
						       "--metric-no-group";
	for (int i = 0; i < metric->events.count; i++) {
		typed_from_text(&typed, metric->events.items[i]);
		if (is_other_hardware(typed.group.members))
			words_add(others, metric->events.items[i]);
		else
			add_to_need(plan, need, &typed, 0);
	}
	if (plan->pool.cpu_wide) {
		for (int i = 0; i < others->count; i += GROUP_MAX_MEMBERS)
			pass_others_of_metric(plan, others->items + i, others->count - i);
		words_free(others);
	}
	for (int i = 0; i < metric->tools.count; i++)
		pass_once(plan, metric->tools.items[i]);
}

void plan_add_list(void *context, const struct typed_list *list)
{
	struct plan *plan = context;
	struct metric *metrics;
	int count;

	if (!list->count && !list->is_last)
		return;
	start_pool(&plan->pool, list->cpu_wide);
	for (int i = 0; i < list->count; i++)
		add_typed(plan, &list->groups[i]);
	if (!list->is_last || !list->request->metrics.count)
		return;
	count = metrics_select(list->request, false, &metrics);
	for (int i = 0; i < count; i++)
		add_metric(plan, &metrics[i]);
	metrics_free(metrics, count);
}

void plan_free(struct plan *plan)
{
	for (int i = 0; i < plan->nr_needs; i++) {
		free(plan->needs[i].name);
		free(plan->needs[i].events);
		free(plan->needs[i].problem);
		words_free(&plan->needs[i].needs_cpu_wide);
	}
	free(plan->needs);
	words_free(&plan->passed);
	packing_free(&plan->packing);
	pool_free(&plan->pool);
}
