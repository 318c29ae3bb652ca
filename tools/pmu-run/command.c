// SPDX-License-Identifier: GPL-2.0-only
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "pmu-run/command.h"
#include "pmu-run/job_list.h"
#include "pmu-run/jobs.h"
#include "pmu-run/options/outcome.h"
#include "tools/lib/exit.h"
#include "tools/lib/files.h"
#include "tools/lib/memory.h"

/* QEMU takes over the terminal, and ends when the user leaves the shell. */
static _Noreturn void run_shell(struct run *run)
{
	struct job_list jobs = {};
	int status = 0;

	/* The shell is the only program, so there is one job. */
	job_list_fill(&jobs, run, 1);
	puts("The tests are in /pmu, and perf is Debian's. Leave with exit.");
	job_start(jobs.items[0]);
	waitpid(jobs.items[0]->pid, &status, 0);
	if (status)
		die("QEMU failed");
	finish(OUTCOME_PASSED);
}

void command_run(struct run *run)
{
	if (run->options->shell)
		run_shell(run);
	/* Only the command's output goes to standard output. Ours goes to standard error. */
	run->command_output = allocated(fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), "w"));
	setlinebuf(run->command_output);
	dup2(STDERR_FILENO, STDOUT_FILENO);
	jobs_run(run, 1);
	check_written(run->command_output, "standard output");
	if (run->start_error)
		finish(run->start_error);
	if (run->totals[RESULT_FAIL])
		finish(OUTCOME_FAILED);
	finish_with(run->command_status);
}
