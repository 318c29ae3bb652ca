// SPDX-License-Identifier: GPL-2.0-only
#include <string.h>
#include <unistd.h>

#include "runner/options.h"
#include "runner/result_files.h"
#include "runner/results.h"
#include "runner/verdict_log.h"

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
	result_files_program_start(program);
	if (run->log || !isatty(STDOUT_FILENO))
		return;
	clear_progress();
	printf("...   %s", program->title);
	progress_shown = true;
}

static void show_case(const struct run *run, struct program *program, const struct test_case *test)
{
	if (test->result == RESULT_SKIP) {
		if (!strings_contain(&program->skip_reasons, test->reason) &&
		    program->skip_reasons.count < 8)
			strings_add(&program->skip_reasons, test->reason);
		return;
	}
	if (test->result == RESULT_PASS && !run->groups)
		return;
	clear_progress();
	if (test->result == RESULT_FAIL)
		printf("%snot ok %ld %s\n", test->diagnostics, program_cases(program), test->name);
	else if (test->result == RESULT_PASS)
		printf("%sok %ld %s\n", test->diagnostics, program_cases(program), test->name);
	else
		printf("%s %s\n      %s\n", ktap_directive(test->result), test->name, test->reason);
}

void results_case(struct run *run, struct program *program, const struct test_case *test)
{
	run->totals[test->result]++;
	program->totals[test->result]++;
	if (test->result != RESULT_SKIP && !strings_contain(&run->pmus_tested, program->pmu))
		strings_add(&run->pmus_tested, program->pmu);
	result_files_case(program, test);
	if (run->log)
		verdict_log_case(run->log, program, test);
	else
		show_case(run, program, test);
}

static const char *counts_text(struct text *text, const long totals[NR_RESULTS])
{
	static const char *const words[NR_RESULTS] = { "passed", "failed", "skipped", "XFAIL",
						       "XPASS" };

	for (int result = 0; result < NR_RESULTS; result++)
		if (totals[result])
			text_add(text, "%s%ld %s", text->length ? ", " : "", totals[result],
				 words[result]);
	return text->string;
}

void results_program_end(const struct run *run, struct program *program)
{
	const char *status = program->totals[RESULT_FAIL]			    ? "FAIL" :
			     program->totals[RESULT_SKIP] == program_cases(program) ? "skip" :
										      "ok";

	result_files_program_end(run, program);
	if (!run->log) {
		clear_progress();
		printf("%-5s %-*s %s", status, options.nr_machines > 1 ? 52 : 40, program->title,
		       counts_text(TEXT(128), program->totals));
		if (program->groups)
			printf(" (%llu groups)", program->groups);
		putchar('\n');
		for (int i = 0; i < program->skip_reasons.count; i++)
			printf("      skipped: %s\n", program->skip_reasons.items[i]);
	}
	strings_free(&program->skip_reasons);
}

static void require(struct run *run, const char *pmu)
{
	struct program program = { .name = "require", .title = "require" };
	struct test_case failure = { .result = RESULT_FAIL, .reason = "" };

	if (strings_contain(&run->pmus_tested, pmu))
		return;
	failure.name = text_add(TEXT(128), "the tests of %s must run on %s", pmu,
				run->machine->name);
	failure.diagnostics = text_add(TEXT(256), "# none ran; %s\n",
				       run->description[0] ?
					       run->description :
					       "--only and --shard leave it no program");
	results_program_start(run, &program);
	results_case(run, &program, &failure);
	results_program_end(run, &program);
}

enum outcome results_judge(struct run *run)
{
	const char *implied = run->machine->pmu;
	bool all_skipped = !run->pmus_tested.count;

	if (run->trouble)
		return run->trouble;
	if (run->totals[RESULT_FAIL])
		return OUTCOME_FAILED;
	/* It never started: its shard or --only left it no program, or --fail-fast came first. */
	if (!run->description[0] && !options.require.count)
		return OUTCOME_SKIPPED;
	/* A kernel without the driver says nothing about a fault in it. */
	if (all_skipped && options.bisect)
		return OUTCOME_SKIPPED;
	/* With the PMU there, --only or --group may well have chosen nothing that tests it. */
	if (implied && !((options.only.count || run->groups) && word_listed(run->pmus, implied)) &&
	    !strings_contain(&options.require, implied))
		require(run, implied);
	for (int i = 0; i < options.require.count; i++)
		require(run, options.require.items[i]);
	if (run->totals[RESULT_FAIL])
		return OUTCOME_FAILED;
	return all_skipped ? OUTCOME_SKIPPED : OUTCOME_PASSED;
}

void results_summary(const struct run *runs, const enum outcome *outcomes, int count)
{
	static const char *const words[] = {
		[OUTCOME_PASSED] = "passed",  [OUTCOME_SKIPPED] = "skipped",
		[OUTCOME_FAILED] = "FAILED",  [OUTCOME_NO_KERNEL] = "NO BOOT",
		[OUTCOME_SETUP] = "NO START",
	};
	long totals[NR_RESULTS] = {};

	clear_progress();
	if (count > 1)
		printf("\n%-12s %-9s %s\n", "machine", "result", "cases");
	for (int i = 0; i < count; i++) {
		if (count > 1)
			printf("%-12s %-9s %s\n", runs[i].machine->name, words[outcomes[i]],
			       counts_text(TEXT(128), runs[i].totals));
		for (int result = 0; result < NR_RESULTS; result++)
			totals[result] += runs[i].totals[result];
	}
	if (totals[RESULT_XFAIL] || totals[RESULT_XPASS])
		printf("Known driver defects, not counted below: %ld XFAIL, %ld XPASS\n",
		       totals[RESULT_XFAIL], totals[RESULT_XPASS]);
	printf("%ld passed, %ld failed, %ld skipped\n", totals[RESULT_PASS], totals[RESULT_FAIL],
	       totals[RESULT_SKIP]);
}
