// SPDX-License-Identifier: GPL-2.0-only
/*
 * pmu-run is the program that run_tests.sh starts. It runs the test programs, on this machine or in
 * QEMU guests, and totals their results. It goes through these steps:
 *
 *   options/    read the command line
 *   prepare.c   choose the machines (machines/) and programs (plan/), and build the programs
 *   boards/     on a machine with system PMUs, read their records, and make devices of them
 *   vm/         get a kernel, pack each guest's files, and make its QEMU command
 *   job_list.c  share out the programs among guests
 *   jobs.c      start the guests; in each of them guest/ runs the programs
 *   report/     turn the lines that come back into results and an exit status
 *
 * A "run" (plan/run.h) is one kernel on one machine. Its programs are shared out among "jobs"
 * (job.h), each of which is one guest. Each job's lines go to a "stream" (report/stream.h).
 *
 * With --group, the only program is guest/ask_groups.c, and a group travels like this:
 *
 *   options/options.c     keeps its text, in options->group_texts
 *   prepare.c             chooses ask_groups as the program, and calls the next step
 *   plan/user_groups.c    parses the text into a file of records (guest/group_records.h)
 *   vm/initramfs.c        packs that file for the guest, as /groups
 *   guest/init.c          boots the guest, and calls guest/suite.c, which starts ask_groups
 *   guest/ask_groups.c    opens the group, and prints the kernel's answer
 *   guest/suite.c         sends that line to the host, where job.c reads it
 *   report/stream.c       sees that the line is an answer
 *   report/answers.c      asks the model about the same group, and compares the two verdicts
 *   report/results.c      prints the result
 *   report/run_outcome.c  decides the exit status
 */
#include <unistd.h>

#include "pmu-run/command.h"
#include "pmu-run/jobs.h"
#include "pmu-run/options/outcome.h"
#include "pmu-run/plan/programs.h"
#include "pmu-run/prepare.h"
#include "pmu-run/report/result_files.h"
#include "pmu-run/report/run_outcome.h"
#include "pmu-run/report/totals.h"
#include "pmu-run/report/verdicts.h"
#include "pmu-run/vm/kernel.h"
#include "tools/lib/exit.h"
#include "tools/lib/memory.h"
#include "tools/lib/script.h"
#include "tools/lib/strings.h"

/* --review and --compare are the job of pmu-review, which takes the same options. */
static _Noreturn void hand_over_to_review(char *argv[])
{
	const char *path = format_string("%s/pmu-review", own_dir());

	if (programs_have_sources())
		run_make(WORDS("build-pmu-review"));
	execv(path, argv);
	die("cannot run %s: %m", path);
}

/* --dtb is the job of coresight-check. It reads the files, and its exit status is ours. */
static _Noreturn void hand_over_to_coresight_check(const struct options *options)
{
	struct strings names = {}, argv = {};
	const char *dir;

	strings_add(&names, CORESIGHT_CHECK);
	dir = programs_build(options, machine_find("native"), &names);
	strings_add(&argv, format_string("%s/" CORESIGHT_CHECK, dir));
	strings_add_all(&argv, (const char *const *)options->device_trees.items);
	execv(argv.items[0], argv.items);
	die("cannot run %s: %m", argv.items[0]);
}

/* Prints each program's name once, however many machines have it. */
static void list_programs(const struct run *runs, int count)
{
	struct strings listed = {};

	for (const struct run *run = runs; run < runs + count; run++)
		for (int i = 0; i < run->programs.count; i++)
			strings_add_once(&listed, run->programs.items[i]);
	for (int i = 0; i < listed.count; i++)
		puts(listed.items[i]);
	strings_free(&listed);
}

static void get_programs_and_kernel(struct run *run)
{
	prepare_programs(run);
	if (run->machine->arch)
		run->kernel = kernel_for(run->options, run->machine);
}

/* Runs the programs on each machine, prints the totals, and returns the outcome of the whole. */
static enum outcome run_all(struct run *runs, int count, const struct strings *left_out)
{
	enum outcome outcomes[MAX_MACHINES], worst = OUTCOME_PASSED;
	bool any_passed = false;

	result_files_open(runs->options->results);
	for (int i = 0; i < count; i++)
		get_programs_and_kernel(&runs[i]);
	verdict_file_open(runs->options);

	/* This boots the guests, and prints their results as they come. */
	jobs_run(runs, count);

	for (int i = 0; i < count; i++) {
		outcomes[i] = run_outcome(&runs[i]);
		if (outcomes[i] > worst)
			worst = outcomes[i];
		if (outcomes[i] == OUTCOME_PASSED)
			any_passed = true;
	}
	verdict_file_close();
	result_files_close(runs, count);
	totals_print(runs, outcomes, count, left_out);
	/* One machine that had nothing to check does not undo the pass of another. */
	if (worst == OUTCOME_SKIPPED && any_passed)
		return OUTCOME_PASSED;
	return worst;
}

int main(int argc, char *argv[])
{
	static struct run runs[MAX_MACHINES];
	struct strings left_out = {};
	struct options options;

	prepare_process(&options, argc, argv);
	if (comparing(&options) && !options.help && !options.list)
		hand_over_to_review(argv);
	prepare_options(&options, argc, argv);
	if (options.device_trees.count)
		hand_over_to_coresight_check(&options);

	prepare_runs(&options, runs, &left_out);
	if (options.list) {
		list_programs(runs, options.nr_machines);
		finish(OUTCOME_PASSED);
	}
	if (running_command(&options)) {
		get_programs_and_kernel(runs);
		command_run(runs);
	}
	finish(run_all(runs, options.nr_machines, &left_out));
}
