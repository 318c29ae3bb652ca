// SPDX-License-Identifier: GPL-2.0-only
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "pmu-run/options.h"
#include "pmu-run/report/result_files.h"
#include "pmu-run/report/results.h"
#include "pmu-run/review/verdict_log.h"

#define MAX_NOTES 8

static bool progress_shown;

static void clear_progress(void)
{
	if (progress_shown)
		fputs("\r\033[K", stdout);
	progress_shown = false;
}

void results_machine_ready(const struct run *run)
{
	clear_progress();
	printf("Linux %s on %s%s, PMU %s, seed %llu\n", run->release,
	       run->machine->arch ? "emulated " : "this machine",
	       run->machine->arch ? run->machine->name : "",
	       run->model   ? run->model->name :
	       run->pmus[0] ? run->pmus :
			      "none",
	       options.seed);
}

void results_program_start(const struct run *run, struct program *program)
{
	if (!run->is_old)
		result_files_program_start(program);
	program->screen = program->place > run->nr_shown + 1 ? scratch_file() : stdout;
	if (run->log || run->output || program->screen != stdout || !isatty(STDOUT_FILENO))
		return;
	clear_progress();
	printf("...   %s", program->title);
	progress_shown = true;
}

void results_note(struct program *program, const char *label, const char *text)
{
	const char *note = text_add(TEXT(512), "%s: %s", label, text);
	int count = 0;

	for (int i = 0; i < program->notes.count; i++)
		count += !!after_prefix(program->notes.items[i], label);
	if (count < MAX_NOTES)
		strings_add_once(&program->notes, note);
}

static void show_case(const struct run *run, struct program *program, const struct test_case *test)
{
	if (test->result == RESULT_SKIP) {
		results_note(program, "skipped", test->reason);
		return;
	}
	if (test->result == RESULT_PASS && !run->groups)
		return;
	if (program->screen == stdout)
		clear_progress();
	if (test->result == RESULT_FAIL)
		fprintf(program->screen, "%snot ok %ld %s\n", test->diagnostics,
			program_cases(program), test->name);
	else if (test->result == RESULT_PASS)
		fprintf(program->screen, "%sok %ld %s\n", test->diagnostics, program_cases(program),
			test->name);
	else
		fprintf(program->screen, "%s %s\n      %s\n", ktap_directive(test->result),
			test->name, test->reason);
}

/* The reason of an XFAIL starts with the name of its defect. */
static bool is_unexpected(const struct test_case *test)
{
	return test->result == RESULT_XFAIL && options.strict &&
	       !strings_contain(&options.expect,
				text_add(TEXT(128), "%.*s", (int)strcspn(test->reason, ": "),
					 test->reason));
}

static void fail_unexpected(struct run *run, struct program *program, const struct test_case *test)
{
	struct test_case failure = { .result = RESULT_FAIL, .name = test->name, .reason = "" };
	struct text *expected = TEXT(2048);
	char *diagnostics;

	for (int i = 0; i < options.expect.count; i++)
		text_add(expected, "%s%s", i ? "," : " --expect ", options.expect.items[i]);
	diagnostics = format_string("%s# defect:   %s\n# rerun:    %s --strict%s\n",
				    test->diagnostics, test->reason, program->rerun,
				    expected->string);
	failure.diagnostics = diagnostics;
	results_case(run, program, &failure);
	free(diagnostics);
}

void results_case(struct run *run, struct program *program, const struct test_case *test)
{
	/* A comparison needs each side's XFAIL as such. */
	if (is_unexpected(test) && run->log) {
		strings_add_once(&run->log->unexpected, test->reason);
	} else if (is_unexpected(test)) {
		fail_unexpected(run, program, test);
		return;
	}
	run->totals[test->result]++;
	program->totals[test->result]++;
	/* A known defect says nothing about all that the PMU should do. */
	if (test->result == RESULT_PASS || test->result == RESULT_FAIL)
		strings_add_once(&run->pmus_tested, program->pmu);
	result_files_case(program, test);
	if (run->log)
		verdict_log_case(run->log, program, test);
	else
		show_case(run, program, test);
}

const char *results_counts(struct text *text, const long totals[NR_RESULTS])
{
	static const char *const words[NR_RESULTS] = { "passed", "failed", "skipped", "XFAIL",
						       "XPASS" };

	for (int result = 0; result < NR_RESULTS; result++)
		if (totals[result])
			text_add(text, "%s%ld %s", text->length ? ", " : "", totals[result],
				 words[result]);
	return text->string;
}

static void show_program(struct run *run, struct program *program)
{
	const char *status = program->totals[RESULT_FAIL]			    ? "FAIL" :
			     program->totals[RESULT_SKIP] == program_cases(program) ? "skip" :
										      "ok";

	if (program->screen != stdout) {
		clear_progress();
		copy_file(program->screen, stdout, "standard output");
		fclose(program->screen);
	}
	result_files_program_end(run, program);
	if (program->not_run) {
		strings_add(&run->not_run, program->title);
	} else if (!run->log) {
		clear_progress();
		printf("%-5s %-*s %s", status, options.nr_machines > 1 ? 52 : 40, program->title,
		       results_counts(TEXT(128), program->totals));
		if (program->groups)
			printf(" (%llu groups)", program->groups);
		putchar('\n');
		for (int i = 0; i < program->notes.count; i++)
			printf("      %s\n", program->notes.items[i]);
	}
	for (int i = 0; run->log && i < program->notes.count; i++)
		printf("During %s, on the %s side: %s\n", program->name,
		       run->is_old ? "old" : "new", program->notes.items[i]);
	strings_free(&program->notes);
}

void results_program_end(struct run *run, struct program *program)
{
	program->ended = seconds_now();
	if (!program->place) {
		show_program(run, program);
		return;
	}
	if (!run->waiting)
		run->waiting = allocated(calloc(run->programs.count + 1, sizeof(*program)));
	run->waiting[program->place - 1] = *program;
	while (run->waiting[run->nr_shown].place)
		show_program(run, &run->waiting[run->nr_shown++]);
}

static void require(struct run *run, const char *pmu)
{
	struct program program = { .name = "require", .title = "require" };
	struct test_case failure = { .result = RESULT_FAIL, .reason = "", .of_program = true };

	if (strings_contain(&run->pmus_tested, pmu))
		return;
	failure.name = text_add(TEXT(128), "the tests of %s must run on %s", pmu,
				run->machine->name);
	failure.diagnostics = text_add(TEXT(256), "# none passed; %s\n",
				       run->description[0] ?
					       run->description :
					       "--only and --shard leave it no program");
	results_program_start(run, &program);
	results_case(run, &program, &failure);
	results_program_end(run, &program);
}

/* A later PMU takes the rows of the one that it follows, but is not that PMU. */
static bool has_pmu(const struct run *run, const char *family)
{
	const struct pmu *earlier = run->model ? run->model->follows : NULL;

	return word_listed(run->pmus, family) &&
	       !(earlier && word_listed(pmu_row_names(TEXT(128), earlier), family));
}

enum outcome results_judge(struct run *run)
{
	const struct pmu *expected = options.as_pmu ?: run->machine->pmu;
	const char *implied = expected ? expected->family : NULL;
	bool all_skipped = !run->pmus_tested.count;
	long failures = run->totals[RESULT_FAIL];

	/* In a comparison a case may fail on both sides, which changes nothing. */
	if (run->totals[RESULT_FAIL] > run->boot_failures && !run->log)
		return OUTCOME_FAILED;
	if (run->trouble)
		return run->trouble;
	/* --fail-fast or an interrupt came first, or else its shard or --only left it no program. */
	if (run->not_run.count || (!run->description[0] && !options.require.count))
		return OUTCOME_SKIPPED;
	/* A kernel without the driver says nothing about a fault in it. */
	if (all_skipped && options.bisect)
		return OUTCOME_SKIPPED;
	/* --only may well have chosen nothing that tests the PMU, and --group asks any PMU. */
	if (implied && !run->groups && !options.pmu_device &&
	    !(options.only.count && has_pmu(run, implied)) &&
	    !strings_contain(&options.require, implied))
		require(run, implied);
	for (int i = 0; i < options.require.count; i++)
		require(run, options.require.items[i]);
	if (run->totals[RESULT_FAIL] > failures)
		return OUTCOME_FAILED;
	return all_skipped ? OUTCOME_SKIPPED : OUTCOME_PASSED;
}

static void print_list(const char *heading, const struct strings *list, const char *separator)
{
	for (int i = 0; i < list->count; i++)
		printf("%s%s%s", i ? separator : heading, list->items[i],
		       i == list->count - 1 ? "\n" : "");
}

void results_summary(const struct run *runs, const enum outcome *outcomes, int count,
		     const struct strings *left_out)
{
	static const char *const words[] = {
		[OUTCOME_PASSED] = "passed",  [OUTCOME_SKIPPED] = "skipped",
		[OUTCOME_FAILED] = "FAILED",  [OUTCOME_NO_KERNEL] = "NO BOOT",
		[OUTCOME_SETUP] = "NO START",
	};
	long totals[NR_RESULTS] = {};
	struct strings notes = {};

	clear_progress();
	if (count > 1)
		printf("\n%-12s %-9s %s\n", "machine", "result", "cases");
	for (int i = 0; i < count; i++) {
		if (count > 1)
			printf("%-12s %-9s %s\n", runs[i].machine->name, words[outcomes[i]],
			       results_counts(TEXT(128), runs[i].totals));
		for (int result = 0; result < NR_RESULTS; result++)
			totals[result] += runs[i].totals[result];
	}
	print_list("Machines left out: ", left_out, ", ");
	for (int i = 0; i < count; i++) {
		print_list("Not run, and counted as skipped: ", &runs[i].not_run, ", ");
		for (int note = 0; note < runs[i].unchecked.count; note++)
			strings_add_once(&notes, runs[i].unchecked.items[note]);
	}
	print_list("Note: ", &notes, "\nNote: ");
	strings_free(&notes);
	if (totals[RESULT_XFAIL] || totals[RESULT_XPASS])
		printf("Known driver defects, not counted below: %ld XFAIL, %ld XPASS\n",
		       totals[RESULT_XFAIL], totals[RESULT_XPASS]);
	printf("%ld passed, %ld failed, %ld skipped\n", totals[RESULT_PASS], totals[RESULT_FAIL],
	       totals[RESULT_SKIP]);
}
