// SPDX-License-Identifier: GPL-2.0-only
/* pmu-group split: one line for perf stat -e on stdout, and all else on stderr. */
#include "pmu-group/options.h"
#include "pmu-group/pack_print.h"
#include "pmu-group/spelling.h"

static void add_events(void *context, const struct typed_group *typed)
{
	struct pool *pool = context;

	for (int i = 0; i < typed->group.count; i++) {
		if (pool->count == PACK_MAX_EVENTS)
			die("%s: line %ld: split takes at most %d events", typed->file->name,
			    typed->file->line_number, PACK_MAX_EVENTS);
		pool_add_typed(pool, typed, i, &typed->group.members[i]);
		if (member_is_named(typed, i))
			note("%.*s is %#llx (%s)", SPAN_OF(typed, parts[i].event),
			     typed->group.members[i].config, member_origin(typed, i));
	}
}

static void warn_of_disturbances(const struct pool *pool, const struct packing *packing)
{
	for (int i = 0; i < packing->nr_bins; i++) {
		struct warnings warnings;
		struct group group;

		bin_group(pool, &packing->bins[i], &group);
		bin_warnings(pool, &packing->bins[i], &warnings);
		for (int n = 0; n < warnings.nr_disturbances; n++)
			note("warning: group %d, %s: known defect %s: %s", i + 1,
			     group_text(&group), warnings.disturbances[n]->name,
			     warnings.disturbances[n]->text);
	}
}

static void warn_of_pinning(const struct pool *pool, const struct packing *packing)
{
	struct group group;

	for (int i = 0; packing->nr_bins > 1 && i < packing->nr_bins; i++) {
		bin_group(pool, &packing->bins[i], &group);
		if (group.members[0].flags & MEMBER_PINNED) {
			note("warning: these are for separate runs, since pinned groups do not take turns");
			return;
		}
	}
}

static void warn_of_spellings(const struct pool *pool, const struct packing *packing)
{
	for (int i = 0; i < packing->nr_bins; i++) {
		for (int n = 0; n < packing->bins[i].count; n++) {
			const char *text = pool->events[packing->bins[i].events[n]].text;
			struct text *objection = TEXT(OBJECTION_SIZE);

			if (perf_objects(objection, text))
				note("warning: %s: %s", text, objection->string);
		}
	}
}

enum status split_command(void)
{
	struct packing packing;
	enum status status;
	struct pool pool;

	pool_init(&pool, options.pmu, options.cpu_wide);
	pool.reserve = options.reserve;
	if (pool.reserve && pool.reserve >= count_bits(pool.general_counters))
		die("--reserve %d leaves nothing: %s has %d general counter%s", pool.reserve,
		    options.pmu->name, count_bits(pool.general_counters),
		    plural(count_bits(pool.general_counters)));
	input_read(add_events, &pool);
	pool_allow(&pool, USUAL_EFFORT * (1 + pool.count / GROUP_MAX_MEMBERS));
	pack(&pool, &packing);

	packing_print(stdout, &pool, &packing);
	if (packing.nr_bins)
		putchar('\n');
	warn_of_pinning(&pool, &packing);
	warn_of_spellings(&pool, &packing);
	warn_of_disturbances(&pool, &packing);
	for (int i = 0; i < packing.nr_left_out; i++)
		note("left out %s: %s", pool.events[packing.left_out[i]].text,
		     left_out_reason(TEXT(EXPLANATION_SIZE), &pool, packing.left_out[i]));
	if (pool.count > PACK_EXACT_EVENTS || packing.nr_bins > packing.lower_bound)
		note("%d events in %d group%s; the lower bound is %d%s",
		     pool.count - packing.nr_left_out, packing.nr_bins, plural(packing.nr_bins),
		     packing.lower_bound,
		     packing.nr_bins == packing.lower_bound ? ", so this is minimal" : "");

	status = packing.nr_left_out ? STATUS_REFUSED : STATUS_ACCEPTED;
	packing_free(&packing);
	pool_free(&pool);
	return status;
}
