// SPDX-License-Identifier: GPL-2.0-only
#include "model/notation.h"
#include "model/solver.h"
#include "pmu-group/pack_print.h"

void bin_print(FILE *stream, const struct pool *pool, const struct bin *bin)
{
	bool weak = false, fixed = false;

	for (int member = 0; member < bin->count; member++) {
		const struct event *event = &pool->events[bin->events[member]];

		fprintf(stream, "%c%s", member ? ',' : '{', event->text);
		weak |= event->weak;
		fixed |= pool->no_regroup && is_slots(pool, bin->events[member]);
	}
	fprintf(stream, "}%s%s%s%s%s", pool->leader_flags || weak || fixed ? ":" : "",
		pool->leader_flags & MEMBER_PINNED ? "D" : "",
		pool->leader_flags & MEMBER_EXCLUSIVE ? "e" : "", weak ? "W" : "",
		fixed ? "X" : "");
}

void packing_print(FILE *stream, const struct pool *pool, const struct packing *packing)
{
	for (int i = 0; i < packing->nr_bins; i++) {
		fputs(i ? "," : "", stream);
		bin_print(stream, pool, &packing->bins[i]);
	}
}

const char *refusal_reason(struct text *text, const struct pool *pool, const struct bin *bin)
{
	struct solution solution;
	struct bin led = {};
	struct group group;

	for (int i = 0; i < bin->count; i++)
		if (leads_others(pool->pmu, &pool->events[bin->events[i]].member))
			bin_include(&led, bin->events[i]);
	for (int i = 0; i < bin->count; i++)
		bin_include(&led, bin->events[i]);
	bin_group(pool, &led, &group);
	solve(pool->pmu, &group, &solution);
	if (solution.rule) {
		solution_explain(text, pool->pmu, &group, &solution);
		return text_add(text, " [%s]", solution.rule->name);
	}
	if (bin->count == GROUP_MAX_MEMBERS)
		return text_add(text, "it has more than %d events", GROUP_MAX_MEMBERS);
	return text_append(text, pool->reserve ? "it needs a counter that is reserved" :
						 "a known defect makes the driver refuse it");
}

const char *left_out_reason(struct text *text, const struct pool *pool, int event)
{
	struct solution solution;
	struct member partner;
	struct group alone;

	bin_group(pool, &(struct bin){ .count = 1, .events = { (short)event } }, &alone);
	solve(pool->pmu, &alone, &solution);
	if (!solution.rule)
		return text_append(text, pool->reserve ?
						 "it needs a counter that is reserved" :
						 "a known defect makes the driver refuse it");
	solution_explain(text, pool->pmu, &alone, &solution);
	if ((solution.rule->kind == RULE_PARTNER || solution.rule->leader_code) &&
	    pool_partner(pool, event, &partner))
		text_add(text, "; adding %s gives it one", MEMBER_TEXT(&partner));
	return text->string;
}
