// SPDX-License-Identifier: GPL-2.0-only
/* pmu-run: runs the test programs, here or in guests, and totals their results. */
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "runner/compare.h"
#include "runner/jobs.h"
#include "runner/kernel.h"
#include "runner/options.h"
#include "runner/programs.h"
#include "runner/qemu.h"
#include "runner/result_files.h"
#include "runner/results.h"
#include "runner/suite.h"
#include "runner/user_groups.h"
#include "runner/verdict_log.h"
#include "vm/init.h"

static struct run runs[MAX_MACHINES];

static bool can_run(const struct machine *machine, struct text *why)
{
	if (!machine->arch || options.list)
		return true;
	return !(options.kernel && kernel_unfit(machine, options.kernel, why)) &&
	       !qemu_missing(machine, why);
}

static void choose_machines(void)
{
	int count = 0;

	for (int i = 0; i < options.nr_machines; i++) {
		struct text *why = TEXT(2 * PATH_MAX);

		if (can_run(options.machines[i], why))
			runs[count++].machine = options.machines[i];
		else if (options.all_machines)
			printf("Leaving out %s: %s\n", options.machines[i]->name, why->string);
		else
			die("%s", why->string);
	}
	if (!count)
		die("no machine is left");
	options.nr_machines = count;
}

/* Finds what is wrong with the call before anything is downloaded or built. */
static void choose_programs(struct run *run)
{
	if (asking_user_groups()) {
		user_groups_read(run);
		strings_add(&run->programs, ASK_GROUPS);
	} else {
		programs_select(run->machine, &run->programs);
	}
}

static void list_programs(void)
{
	struct strings listed = {};

	for (const struct run *run = runs; run < runs + options.nr_machines; run++) {
		for (int i = 0; i < run->programs.count; i++) {
			if (strings_contain(&listed, run->programs.items[i]))
				continue;
			puts(run->programs.items[i]);
			strings_add(&listed, run->programs.items[i]);
		}
	}
	strings_free(&listed);
}

static void prepare(struct run *run)
{
	run->folder = programs_folder(run->machine);
	if (run->machine->arch)
		run->kernel = kernel_for(run->machine);
}

static enum outcome compare(void)
{
	static struct verdict_log logs[2];
	struct run *old = &runs[0], *new = &runs[1];
	struct stat status;

	*new = *old;
	if (!stat(options.compare, &status) && S_ISDIR(status.st_mode))
		old->kernel = kernel_from_tree(old->machine, options.compare);
	else
		old->kernel = kernel_from_image(old->machine, options.compare);
	prepare(new);
	old->folder = new->folder;
	old->log = &logs[0];
	new->log = &logs[1];
	jobs_run(runs, 2);
	return compare_runs(old, new);
}

static enum outcome run_all(void)
{
	enum outcome outcomes[MAX_MACHINES], worst = OUTCOME_PASSED;
	bool any_passed = false;

	result_files_open();
	verdict_file_open();
	for (int i = 0; i < options.nr_machines; i++)
		prepare(&runs[i]);
	jobs_run(runs, options.nr_machines);
	for (int i = 0; i < options.nr_machines; i++) {
		outcomes[i] = results_judge(&runs[i]);
		worst = outcomes[i] > worst ? outcomes[i] : worst;
		any_passed |= outcomes[i] == OUTCOME_PASSED;
	}
	verdict_file_close();
	result_files_close(runs, options.nr_machines);
	results_summary(runs, outcomes, options.nr_machines);
	return worst == OUTCOME_SKIPPED && any_passed ? OUTCOME_PASSED : worst;
}

/* The test program reads the files, and its exit status is ours. */
static _Noreturn void check_device_trees(void)
{
	struct strings argv = {};

	strings_add(&argv,
		    format_string("%s/" TOPOLOGY_TEST, programs_folder(machine_find("native"))));
	strings_add_all(&argv, (const char *const *)options.device_trees.items);
	execv(argv.items[0], argv.items);
	die("cannot run %s: %m", argv.items[0]);
}

int main(int argc, char *argv[])
{
	if (getpid() == 1 && !strcmp(argv[0], GUEST_INIT))
		guest_init(suite_run);

	argv[0] = program_invocation_short_name = basename(getenv("PMU_COMMAND") ?: argv[0]);
	options_parse(argc, argv);
	if (options.device_trees.count)
		check_device_trees();
	choose_machines();
	for (int i = 0; i < options.nr_machines; i++)
		choose_programs(&runs[i]);
	programs_check_only();
	if (options.list) {
		list_programs();
		finish(OUTCOME_PASSED);
	}
	finish(options.compare ? compare() : run_all());
}
