// SPDX-License-Identifier: GPL-2.0-only
#include <stdlib.h>
#include <string.h>

#include "model/defects.h"
#include "model/notation.h"
#include "model/solver.h"
#include "runner/compare.h"
#include "runner/verdict_log.h"

/* What makes two changes one kind: the errno, or 0, that each side gives the member at issue. */
struct kind {
	int old_error, new_error;
	int model_error;
	const struct rule *rule;
	const struct defect *defect;
};

struct change {
	struct kind kind;
	long count;
	struct group smallest; /* ends with the member at issue */
};

struct changes {
	const struct pmu *model;
	struct change *items;
	int count;
};

static struct verdict prefix_verdict(const struct group *prefix, int error)
{
	return (struct verdict){ prefix->count - !!error, error };
}

static struct kind kind_of(const struct pmu *model, const struct group *prefix, int old_error,
			   int new_error)
{
	struct kind kind = { .old_error = old_error, .new_error = new_error };
	struct solution solution;

	if (!model)
		return kind;
	/* Both kernels opened the members before, whatever the model thinks of those. */
	solve_with(model, prefix, &(struct departures){ .admitted = BIT(prefix->count - 1) - 1 },
		   &solution);
	kind.model_error = solution.verdict.error;
	kind.rule = solution.rule;
	kind.defect = defect_explaining(
		model, prefix,
		prefix_verdict(prefix, kind.model_error == old_error ? new_error : old_error));
	return kind;
}

static bool same_kind(const struct kind *a, const struct kind *b)
{
	return a->old_error == b->old_error && a->new_error == b->new_error &&
	       a->model_error == b->model_error && a->rule == b->rule && a->defect == b->defect;
}

static size_t size_of(const struct group *group)
{
	return (size_t)group->count * GROUP_TEXT_SIZE + strlen(group_text(group)) * 2 +
	       group->cpu_wide;
}

static void add_change(struct changes *changes, const struct logged_verdict *old,
		       const struct logged_verdict *new)
{
	int index = old->verdict.opened < new->verdict.opened ? old->verdict.opened :
								new->verdict.opened;
	struct change *change = changes->items, *end = change + changes->count;
	struct group prefix;
	struct kind kind;

	group_from_text(&prefix, changes->model, old->group);
	prefix.cpu_wide = old->cpu_wide;
	prefix.count = index + 1;
	kind = kind_of(changes->model, &prefix,
		       old->verdict.opened == index ? old->verdict.error : 0,
		       new->verdict.opened == index ? new->verdict.error : 0);

	while (change < end && !same_kind(&change->kind, &kind))
		change++;
	if (change == end) {
		changes->items = allocated(
			reallocarray(changes->items, changes->count + 1, sizeof(*change)));
		change = &changes->items[changes->count++];
		*change = (struct change){ .kind = kind };
	}
	if (!change->count++ || size_of(&prefix) < size_of(&change->smallest))
		group_copy(&change->smallest, &prefix);
}

/* Walks both sorted logs, and returns how many groups are in both. */
static long find_changes(struct changes *changes, const struct verdict_log *old,
			 const struct verdict_log *new)
{
	long common = 0;

	for (size_t i = 0, j = 0; i < old->count && j < new->count;) {
		const struct logged_verdict *before = &old->entries[i], *after = &new->entries[j];
		int order = logged_verdict_order(before, after);

		if (!order && !verdict_equal(before->verdict, after->verdict))
			add_change(changes, before, after);
		common += !order;
		/* A group may have been asked more than once. */
		while (order <= 0 && i < old->count &&
		       !logged_verdict_order(before, &old->entries[i]))
			i++;
		while (order >= 0 && j < new->count &&
		       !logged_verdict_order(after, &new->entries[j]))
			j++;
	}
	return common;
}

static void print_change(const struct pmu *model, const struct change *change)
{
	const struct group *group = &change->smallest;
	const struct kind *kind = &change->kind;
	struct solution solution;

	printf("\ngroup:   %s  %s\n", group_text(group), scope_name(group->cpu_wide));
	printf("old:     %s\n", VERDICT_TEXT(prefix_verdict(group, kind->old_error)));
	printf("new:     %s\n", VERDICT_TEXT(prefix_verdict(group, kind->new_error)));
	if (model) {
		solve_with(model, group,
			   &(struct departures){ .admitted = BIT(group->count - 1) - 1 },
			   &solution);
		printf("rule:    %s\n",
		       solution_explain(TEXT(EXPLANATION_SIZE), model, group, &solution));
		printf("model:   agrees with %s\n",
		       kind->model_error == kind->new_error ? "the new kernel" :
		       kind->model_error == kind->old_error ? "the old kernel" :
							      "neither");
	}
	if (kind->defect)
		printf("defect:  %s\n", kind->defect->name);
	printf("changed: %ld group%s\n", change->count, change->count == 1 ? "" : "s");
}

static void print_turned(const struct strings *before, const struct strings *after, const char *how)
{
	for (int i = 0, shown = 0; i < before->count; i++)
		if (strings_contain(after, before->items[i]))
			printf("%s%s: %s\n", shown++ ? "" : "\n", how, before->items[i]);
}

static bool print_failures(const struct run *run, const char *side)
{
	for (int i = 0; i < run->log->failures.count; i++)
		printf("\nThe %s kernel did not answer everything:\n%s\n", side,
		       run->log->failures.items[i]);
	return run->incomplete;
}

enum outcome compare_runs(struct run *old, struct run *new)
{
	struct changes changes = { .model = new->model };
	long common, changed = 0;
	bool incomplete;

	verdict_log_sort(old->log);
	verdict_log_sort(new->log);
	common = find_changes(&changes, old->log, new->log);
	for (int i = 0; i < changes.count; i++) {
		print_change(changes.model, &changes.items[i]);
		changed += changes.items[i].count;
	}
	free(changes.items);
	print_turned(&old->log->xfails, &new->log->xpasses, "XFAIL turns to XPASS");
	print_turned(&old->log->xpasses, &new->log->xfails, "XPASS turns to XFAIL");

	incomplete = print_failures(old, "old");
	incomplete |= print_failures(new, "new");
	if (old->trouble || new->trouble)
		return old->trouble > new->trouble ? old->trouble : new->trouble;
	if (strcmp(old->pmus, new->pmus) != 0) {
		printf("\nThe PMU changed. Old: %s. New: %s.\n", old->description,
		       new->description);
		incomplete = true;
	}
	if (changed)
		printf("\n%ld of %ld groups changed, in %d way%s\n", changed, common, changes.count,
		       changes.count == 1 ? "" : "s");
	else if (common)
		printf("\nNo change in %ld groups\n", common);
	else
		printf("\nNo group was put to both kernels; %s\n", new->description);
	if (changed || incomplete)
		return OUTCOME_FAILED;
	return common ? OUTCOME_PASSED : OUTCOME_SKIPPED;
}
