// SPDX-License-Identifier: GPL-2.0-only
#include "model/notation.h"
#include "model/solver.h"
#include "pmu-group/pack_print.h"

void packing_print(FILE *stream, const struct pool *pool, const struct packing *packing)
{
	for (int i = 0; i < packing->nr_bins; i++) {
		const struct bin *bin = &packing->bins[i];
		bool weak = false;

		fputs(i ? ",{" : "{", stream);
		for (int member = 0; member < bin->count; member++) {
			const struct event *event = &pool->events[bin->events[member]];

			fprintf(stream, "%s%s", member ? "," : "", event->text);
			weak |= event->weak;
		}
		fprintf(stream, "}%s%s%s%s", pool->leader_flags || weak ? ":" : "",
			pool->leader_flags & MEMBER_PINNED ? "D" : "",
			pool->leader_flags & MEMBER_EXCLUSIVE ? "e" : "", weak ? "W" : "");
	}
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
