// SPDX-License-Identifier: GPL-2.0-only
#include <stdlib.h>
#include <string.h>

#include "model/defects.h"
#include "model/notation.h"
#include "model/solver.h"
#include "pmu-run/options.h"
#include "pmu-run/report/results.h"
#include "pmu-run/review/compare.h"
#include "pmu-run/review/verdict_log.h"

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

/* The groups that only one side was asked about. */
struct one_sided {
	long count;
	const struct logged_verdict *smallest;
};

struct changes {
	const struct pmu *model;
	struct change *items;
	int count;
	long common, changed;
	struct one_sided only[2];
};

enum side {
	OLD,
	NEW
};

static const char *const side_names[] = { "old", "new" };

#define MAX_CASES_SHOWN 5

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
	solve_with(model, prefix, &(struct relaxations){ .admitted = BIT(prefix->count - 1) - 1 },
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

/* How many different answers the log has for the group at @first. */
static size_t count_answers(const struct verdict_log *log, size_t first)
{
	size_t end = first;

	while (end < log->count && !logged_verdict_order(&log->entries[first], &log->entries[end]))
		end++;
	return end - first;
}

/* A faulty kernel may answer one group in several ways, and then any two that differ will do. */
static void compare_answers(struct changes *changes, const struct logged_verdict *old,
			    size_t nr_old, const struct logged_verdict *new, size_t nr_new)
{
	changes->common++;
	for (size_t i = 0; i < nr_old || i < nr_new; i++) {
		const struct logged_verdict *before = &old[i < nr_old ? i : 0];
		const struct logged_verdict *after = &new[i < nr_new ? i : 0];

		if (!verdict_equal(before->verdict, after->verdict)) {
			add_change(changes, before, after);
			changes->changed++;
			return;
		}
	}
}

static void add_one_sided(struct one_sided *only, const struct logged_verdict *entry)
{
	if (!only->count++ || strlen(entry->group) < strlen(only->smallest->group))
		only->smallest = entry;
}

static void find_changes(struct changes *changes, const struct verdict_log *old,
			 const struct verdict_log *new)
{
	for (size_t i = 0, j = 0; i < old->count || j < new->count;) {
		int order = i == old->count ?
				    1 :
			    j == new->count ?
				    -1 :
				    logged_verdict_order(&old->entries[i], &new->entries[j]);
		size_t nr_old = order <= 0 ? count_answers(old, i) : 0;
		size_t nr_new = order >= 0 ? count_answers(new, j) : 0;

		if (order < 0)
			add_one_sided(&changes->only[OLD], &old->entries[i]);
		else if (order > 0)
			add_one_sided(&changes->only[NEW], &new->entries[j]);
		else
			compare_answers(changes, &old->entries[i], nr_old, &new->entries[j],
					nr_new);
		i += nr_old;
		j += nr_new;
	}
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
			   &(struct relaxations){ .admitted = BIT(group->count - 1) - 1 },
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

static void print_one_sided(const struct one_sided *only, enum side side)
{
	const struct logged_verdict *entry = only->smallest;
	const char *answer = VERDICT_TEXT(entry->verdict);

	printf("\ngroup:   %s  %s\n", entry->group, scope_name(entry->cpu_wide));
	printf("old:     %s\n", side == OLD ? answer : "skipped");
	printf("new:     %s\n", side == NEW ? answer : "skipped");
	printf("changed: %ld group%s\n", only->count, only->count == 1 ? "" : "s");
}

static enum result result_in(const struct verdict_log *log, const char *name)
{
	for (int i = 0; i < log->nr_cases; i++)
		if (!strcmp(log->cases[i].name, name))
			return log->cases[i].result;
	return RESULT_PASS;
}

/* Prints the cases that went from one result to another, and returns how many. */
static int print_turned(const struct run sides[2], enum result from, enum result to)
{
	static const char *const words[NR_RESULTS] = { "ok", "FAIL", "SKIP", "XFAIL", "XPASS" };
	/* Passes are not logged, so go by the other result. */
	enum side side = to == RESULT_PASS ? OLD : NEW;
	const struct verdict_log *log = sides[side].log;
	int count = 0;

	for (const struct logged_case *test = log->cases; test < log->cases + log->nr_cases;
	     test++) {
		if (test->result != (side == OLD ? from : to) ||
		    result_in(sides[!side].log, test->name) != (side == OLD ? to : from))
			continue;
		if (count++ < MAX_CASES_SHOWN)
			printf("%s%s turns to %s: %s%s%s\n", count == 1 ? "\n" : "", words[from],
			       words[to], test->name, test->result == RESULT_SKIP ? "; " : "",
			       test->result == RESULT_SKIP ? test->reason : "");
	}
	if (count > MAX_CASES_SHOWN)
		printf("and so do %d more cases\n", count - MAX_CASES_SHOWN);
	return count;
}

static void print_not_compared(const struct run sides[2])
{
	const struct verdict_log *log = sides[NEW].log;
	struct strings reasons = {};
	int skipped = 0, failed = 0;

	for (const struct logged_case *test = log->cases; test < log->cases + log->nr_cases;
	     test++) {
		if (result_in(sides[OLD].log, test->name) != test->result)
			continue;
		failed += test->result == RESULT_FAIL;
		skipped += test->result == RESULT_SKIP;
		if (test->result == RESULT_SKIP)
			strings_add_once(&reasons, test->reason);
	}
	putchar('\n');
	if (failed)
		printf("Both kernels fail %d case%s\n", failed, failed == 1 ? "" : "s");
	if (skipped)
		printf("Both kernels skip %d case%s:\n", skipped, skipped == 1 ? "" : "s");
	for (int i = 0; i < reasons.count; i++)
		printf("      %s\n", reasons.items[i]);
	strings_free(&reasons);
	puts("Not compared: how groups run, and the registers");
}

/* Prints why a side's answers are not all there, and returns the outcome that this makes. */
static enum outcome judge_side(struct run *run, enum side side)
{
	enum outcome outcome = results_judge(run);

	for (int i = 0; i < run->log->failures.count; i++)
		printf("\nThe %s kernel did not answer everything:\n%s\n", side_names[side],
		       run->log->failures.items[i]);
	if (run->log->failures.count > run->boot_failures)
		return OUTCOME_FAILED;
	return outcome == OUTCOME_SKIPPED ? OUTCOME_PASSED : outcome;
}

static int print_changes(struct changes *changes)
{
	int kinds = changes->count;

	for (int i = 0; i < changes->count; i++)
		print_change(changes->model, &changes->items[i]);
	free(changes->items);
	for (enum side side = OLD; side <= NEW; side++) {
		if (!changes->only[side].count)
			continue;
		print_one_sided(&changes->only[side], side);
		changes->changed += changes->only[side].count;
		changes->common += changes->only[side].count;
		kinds++;
	}
	return kinds;
}

static enum outcome compare_incomplete(struct changes *changes, const enum outcome outcomes[2])
{
	/* What a dead kernel was never asked is no change. */
	changes->only[OLD].count = 0;
	changes->only[NEW].count = 0;
	print_changes(changes);
	printf("\nThe comparison is incomplete: %s not answer everything. Of %ld groups put to both, %ld changed\n",
	       !outcomes[OLD] ? "the new kernel did" :
	       !outcomes[NEW] ? "the old kernel did" :
				"the two kernels did",
	       changes->common, changes->changed);
	/* That would mark every commit as bad. */
	if (outcomes[OLD] && options.bisect)
		return OUTCOME_SETUP;
	if (changes->changed)
		return OUTCOME_FAILED;
	return outcomes[OLD] > outcomes[NEW] ? outcomes[OLD] : outcomes[NEW];
}

enum outcome compare_runs(struct run sides[2])
{
	struct run *old = &sides[OLD], *new = &sides[NEW];
	struct changes changes = { .model = new->model ?: old->model };
	bool same_pmu = !strcmp(old->pmus, new->pmus);
	enum outcome outcomes[2];
	int kinds, turned = 0;

	verdict_log_sort(old->log);
	verdict_log_sort(new->log);
	find_changes(&changes, old->log, new->log);
	if (!old->pmus_tested.count && !new->pmus_tested.count && !options.require.count &&
	    same_pmu) {
		printf("\nNo group was put to either kernel; %s\n", new->description);
		return OUTCOME_SKIPPED;
	}
	for (enum side side = OLD; side <= NEW; side++)
		outcomes[side] = judge_side(&sides[side], side);
	if (outcomes[OLD] || outcomes[NEW] || stop_signal)
		return compare_incomplete(&changes, outcomes);

	kinds = print_changes(&changes);
	for (enum result from = 0; from < NR_RESULTS; from++)
		for (enum result to = 0; to < NR_RESULTS; to++)
			turned += from == to ? 0 : print_turned(sides, from, to);
	print_not_compared(sides);
	for (int i = 0; i < new->unchecked.count; i++)
		printf("Note: %s\n", new->unchecked.items[i]);
	for (int i = 0; i < new->log->unexpected.count; i++)
		printf("--strict: the new kernel has %s\n", new->log->unexpected.items[i]);
	if (!same_pmu)
		printf("The PMU changed. Old: %s. New: %s.\n", old->description, new->description);

	if (changes.changed)
		printf("%ld of %ld groups changed, in %d way%s\n", changes.changed, changes.common,
		       kinds, kinds == 1 ? "" : "s");
	else if (turned || !same_pmu || new->log->unexpected.count)
		printf("%ld groups got the same answers, but see above\n", changes.common);
	else if (!changes.common)
		puts("No group was put to either kernel");
	else
		printf("No change in %ld groups%s\n", changes.common,
		       same_file(old->kernel, new->kernel) ? ", but both sides are one image" : "");
	if (changes.changed || turned || !same_pmu || new->log->unexpected.count)
		return OUTCOME_FAILED;
	return changes.common ? OUTCOME_PASSED : OUTCOME_SKIPPED;
}
