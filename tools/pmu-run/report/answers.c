// SPDX-License-Identifier: GPL-2.0-only
#include <stdlib.h>

#include "model/judge.h"
#include "model/notation.h"
#include "model/solver.h"
#include "pmu-run/guest/group_records.h"
#include "pmu-run/report/answers.h"
#include "pmu-run/report/programming.h"
#include "tools/lib/strings.h"

/*
 * Returns whether a known defect makes the driver program this group wrongly, though it opens. If
 * we have read the registers, they decide; otherwise we go by what the defect is known to affect.
 */
static bool defect_misprograms(const struct defect *defect, const struct run *run,
			       const struct group *group, const struct solution *solution)
{
	struct wrong_field wrong[MAX_WRONG_FIELDS];
	struct counted counted;
	int nr_wrong;

	if (!defect->misprograms || !defect->misprograms(run->model, group, solution))
		return false;
	if (!defect->field || !run->programming || !run->programming->registers.known)
		return true;
	counted_init(&counted, run->model, group, solution);
	nr_wrong = registers_check(run->model, &counted, &run->programming->registers, wrong);
	for (int i = 0; i < nr_wrong; i++)
		if (defect_writing(run->model, &counted, wrong[i].field, wrong[i].got) == defect)
			return true;
	return false;
}

/*
 * Names each known defect that explains a wrong verdict, or that spoils a rightly accepted group.
 */
static void add_known_defects(struct text *diagnostics, const struct run *run,
			      const struct group *group, struct verdict kernel,
			      const struct solution *solution, struct judgement judged)
{
	bool both_accept = !kernel.error && !solution->rule;

	for_each_defect(defect, run->model) {
		bool explains = judged.kind == JUDGED_KNOWN_DEFECT && judged.defect == defect;

		if (explains || (both_accept && defect_misprograms(defect, run, group, solution)))
			text_add(diagnostics, "# known defect %s: %s\n", defect->name,
				 defect->text);
	}
}

/*
 * Asks the model about the group, and sets the case's result by whether the kernel agrees. A wrong
 * verdict is a failure here even if a known defect explains it, which in the tests is an XFAIL.
 */
static void compare_with_model(const struct run *run, const struct group *group,
			       struct verdict kernel, struct test_case *test, struct text *name,
			       struct text *diagnostics)
{
	static char reason[128];
	struct judgement judged;
	struct solution solution;

	solve(run->model, group, &solution);
	text_append(name, "; model: ");
	verdict_format(name, solution.verdict);

	judged = judge(run->model, run->fixes, group, solution.verdict, kernel);
	if (judged.kind == JUDGED_RIGHT) {
		test->result = RESULT_PASS;
	} else if (judged.kind == JUDGED_FIXED) {
		snprintf(reason, sizeof(reason), "%s: this kernel refuses the group instead",
			 judged.defect->name);
		test->result = RESULT_XPASS;
		test->reason = reason;
	} else {
		test->result = RESULT_FAIL;
	}

	if (solution.rule || test->result == RESULT_FAIL) {
		text_append(diagnostics, "# rule:     ");
		solution_explain(diagnostics, run->model, group, &solution);
		text_append(diagnostics, "\n");
	}
	add_known_defects(diagnostics, run, group, kernel, &solution, judged);
}

static const char *why_model_cannot_judge(const struct pmu *model, const struct group *group,
					  struct verdict kernel)
{
	if (!model)
		return "the model does not describe this PMU";
	for (int i = 0; i < group->count; i++)
		if (group->members[i].source >= NR_SOURCES)
			return "the model describes only the core PMU";
	if (kernel.error == ENOSPC && group->members[kernel.opened].source == SOURCE_BREAKPOINT)
		return "the model does not know how many breakpoints a CPU has";
	if (undescribed_members(model, group))
		return "the model does not describe every member";
	return NULL;
}

/* @answer is what follows ANSWER_LINE. The verdicts are appended to the case's @name. */
static void judge_answer(const struct run *run, const struct group *group, const char *answer,
			 struct test_case *test, struct text *name, struct text *diagnostics)
{
	struct verdict kernel;
	const char *why_not;
	char *rest;

	kernel.opened = (int)strtol(answer, &rest, 10);
	kernel.error = (int)strtol(rest, NULL, 10);
	why_not = why_model_cannot_judge(run->model, group, kernel);
	if (run->programming)
		programming_describe(diagnostics, run->model, group, run->programming);
	text_append(name, "  kernel: ");
	verdict_format(name, kernel);
	if (why_not) {
		test->result = RESULT_SKIP;
		test->reason = why_not;
		/* results.c does not show a skipped case, but the user still wants the answer. */
		printf("%s\n%s", name->string, diagnostics->string);
		return;
	}
	compare_with_model(run, group, kernel, test, name, diagnostics);
}

bool answer_to_case(struct run *run, const char *line, struct ktap_reader *ktap,
		    struct test_case *test, struct text *diagnostics)
{
	static char buffer[GROUP_TEXT_SIZE + 256];
	struct text name = { buffer, sizeof(buffer), 0 };
	const char *answer = after_prefix(line, ANSWER_LINE);
	const char *denied = after_prefix(line, DENIED_LINE);
	struct group group;

	if (!answer && !denied)
		return false;
	*test = (struct test_case){ .result = RESULT_SKIP, .name = "", .reason = denied ?: "" };
	/*
	 * An answer does not name its group. They come in the order of the records, so read along.
	 */
	if (ktap_add_unprinted(ktap, run->nr_groups) == 1)
		rewind(run->group_records);
	/* pmu-review compares the answers of two kernels, which it takes from the verdict lines. */
	if (run->observer) {
		if (answer)
			test->result = RESULT_PASS;
		return true;
	}
	if (!group_record_read(run->group_records, &group))
		return true;

	group_format(&name, &group);
	text_add(&name, "  %s", scope_name(group.cpu_wide));
	test->name = buffer;
	if (answer)
		judge_answer(run, &group, answer, test, &name, diagnostics);
	run->programming = NULL;
	return true;
}
