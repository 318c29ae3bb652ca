// SPDX-License-Identifier: GPL-2.0-only
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "lib/base/clock.h"
#include "lib/base/settings.h"
#include "pmu-run/environment.h"
#include "pmu-run/guest/layout.h"
#include "pmu-run/guest/suite.h"
#include "pmu-run/job.h"
#include "pmu-run/options/options.h"
#include "pmu-run/options/outcome.h"
#include "pmu-run/report/observer.h"
#include "pmu-run/report/result_files.h"
#include "pmu-run/vm/initramfs.h"
#include "pmu-run/vm/qemu.h"
#include "tools/lib/exit.h"
#include "tools/lib/files.h"
#include "tools/lib/memory.h"
#include "tools/lib/process.h"
#include "tools/lib/progress.h"
#include "tools/lib/scratch.h"
#include "tools/lib/script.h"
#include "tools/lib/shell.h"
#include "tools/lib/strings.h"

/* guest/suite.c enforces each program's timeout. If it is this much late, its kernel has hung. */
#define GRACE_SECONDS 10

void job_free(struct job *job)
{
	strings_free(&job->stream.programs);
	free((char *)job->stream.settings.rerun);
	free(job);
}

/* Gives the child no input, and sends both its outputs to the console's pipe. */
static void redirect(int console)
{
	dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
	dup2(console, STDOUT_FILENO);
	dup2(console, STDERR_FILENO);
	/* With a process group of its own, a wrapper script can be killed along with its QEMU. */
	setpgid(0, 0);
}

/* Forks a child that does on this machine what guest/init.c does in a guest. */
static void start_native(struct job *job, struct strings *environment, int results, int console)
{
	job->pid = fork_dependent();
	if (job->pid)
		return;
	redirect(console);
	dup2(results, STDOUT_FILENO);
	/* The user's environment must not make the programs take this machine for a guest. */
	unsetenv(ENV_GUEST);
	unsetenv(ENV_PMU_DEVICE);
	for (int i = 0; i < environment->count; i++)
		putenv(environment->items[i]);
	suite_run(job->stream.run->dir, job->stream.programs.items);
	_exit(EXIT_SUCCESS);
}

static void announce_boot(const struct stream *stream)
{
	const struct run *run = stream->run;

	/* Guests that run whole programs report as one, so only the first of them is announced. */
	if (!stream->splits_sweeps && stream->first_position)
		return;
	progress_clear();
	printf("Booting %s%s under QEMU: %s\n", run->machine->name,
	       stream->splits_sweeps ? stream->guest_label : "", basename(run->kernel));
}

static void log_command(const struct stream *stream, const struct strings *argv)
{
	struct text *command = TEXT(4 * PATH_MAX);

	for (int i = 0; i < argv->count; i++)
		add_shell_word(command, argv->items[i]);
	fprintf(stream->console, "%s\n", command->string);
	if (stream->run->options->show_command)
		puts(command->string);
}

/* Returns the path of the nodes to add to QEMU's device tree, or NULL. */
static char *nodes_for(const struct arch *arch, const struct board *board)
{
	if (arch->firmware == FIRMWARE_DEVICE_TREE)
		return board_device_tree(board);
	if (arch->nodes)
		return format_string("%s/tools/pmu-run/devices/%s", home_dir(), arch->nodes);
	return NULL;
}

/*
 * Packs the guest's files with vm/initramfs.c, and starts QEMU. The guest goes on in guest/init.c.
 */
static void start_guest(struct job *job, const struct strings *environment, int results,
			int console)
{
	const struct run *run = job->stream.run;
	const struct board *board = job->stream.board;
	char *nodes = nodes_for(run->machine->arch, board);
	struct qemu_files files = {
		.initramfs = initramfs_create(run, board, &job->stream.programs, environment),
		.nodes = nodes,
		.results = results,
		.memory = memfd_create("guest", MFD_CLOEXEC),
	};
	struct strings argv = {};

	if (files.memory < 0)
		die("cannot make the guest's memory: %m");
	job->memory = files.memory;
	if (board)
		board_preset_memory(board, files.memory);
	announce_boot(&job->stream);
	qemu_command(&argv, run->options, run->machine, run->kernel, &files);
	log_command(&job->stream, &argv);

	job->pid = fork_dependent();
	if (!job->pid) {
		if (!run->options->shell)
			redirect(console);
		/* Clear FD_CLOEXEC, since QEMU opens these as /dev/fd/N. */
		fcntl(files.results, F_SETFD, 0);
		fcntl(files.memory, F_SETFD, 0);
		execvp(argv.items[0], argv.items);
		dprintf(STDERR_FILENO, "cannot run %s: %m\n", argv.items[0]);
		_exit(EXIT_CANNOT_EXEC);
	}
	fclose(files.initramfs);
	free(nodes);
	strings_free(&argv);
}

static void start_process(struct job *job, struct strings *environment)
{
	int results = line_reader_pipe(&job->results);
	int console = line_reader_pipe(&job->console_pipe);

	if (job->stream.run->machine->arch)
		start_guest(job, environment, results, console);
	else
		start_native(job, environment, results, console);
	job->stream.last_progress = seconds_now();
	close(results);
	close(console);
	job->guard = guard_process_group(job->pid, SIGKILL);
}

void job_start(struct job *job)
{
	const struct run *run = job->stream.run;
	struct strings environment = {};

	job->stream.console = run->options->results ? scratch_file() : fopen("/dev/null", "we");
	environment_fill(&environment, &job->stream, (u64)job->timeout);
	if (run->observer && run->observer->guest_start(&job->stream, &environment)) {
		/* The observer has replayed the lines of an earlier run. */
		run->observer->guest_end(&job->stream);
		fclose(job->stream.console);
	} else {
		start_process(job, &environment);
	}
	strings_free(&environment);
}

/* Kills the job's process, if it is still running, and returns its status from waitpid(). */
static int reap(struct job *job)
{
	int status = 0;

	kill(-job->pid, SIGKILL);
	/* It may not have made its process group yet. */
	kill(job->pid, SIGKILL);
	waitpid(job->pid, &status, 0);
	dismiss_guard(job->guard);
	job->pid = 0;
	return status;
}

static void close_files(struct job *job)
{
	const struct run *run = job->stream.run;
	struct text *title = TEXT(128);

	if (run->observer)
		run->observer->guest_end(&job->stream);
	if (job->memory >= 0)
		close(job->memory);
	text_add(title, "%s%s", run->machine->name, job->stream.guest_label);
	if (run->side_name)
		text_add(title, ", %s", run->side_name);
	result_files_console(title->string, job->stream.console);
	fclose(job->stream.console);
	close(job->results.fd);
	close(job->console_pipe.fd);
}

static const char *why_stopped(const struct job *job, bool timed_out)
{
	if (timed_out)
		return "the kernel hung";
	if (job->console.oops.length)
		return "the kernel oopsed or panicked";
	return "the machine stopped before its results were complete";
}

/*
 * Notes in the run that a machine never became ready, and returns why. The outcome says whether the
 * kernel is to blame or the set-up, which matters to git bisect.
 */
static const char *note_boot_failure(struct stream *stream, int status, bool timed_out)
{
	struct run *run = stream->run;

	run->boot_failures++;
	if (stream->unfit[0]) {
		run->start_error = OUTCOME_SETUP;
		return stream->unfit;
	}
	if (timed_out) {
		run->start_error = OUTCOME_NO_KERNEL;
		return "the kernel did not reach init in time";
	}
	if (WIFEXITED(status) && WEXITSTATUS(status)) {
		run->start_error = OUTCOME_SETUP;
		return "QEMU could not start the guest";
	}
	run->start_error = OUTCOME_NO_KERNEL;
	return "the kernel did not boot";
}

static bool is_complete(const struct stream *stream)
{
	return stream->done && stream->nr_started >= stream->programs.count;
}

static bool take_known_crash(struct job *job)
{
	return console_shows_known_crash(&job->console) && stream_take_known_crash(&job->stream);
}

static void job_end(struct job *job, bool timed_out)
{
	struct stream *stream = &job->stream;
	int status = reap(job);
	const char *why = why_stopped(job, timed_out); /* used only if results are missing */

	line_reader_drain(&job->console_pipe, console_line, &job->console);
	line_reader_close(&job->console_pipe, console_line, &job->console);
	if (!stream->ready)
		why = note_boot_failure(stream, status, timed_out);
	if (!is_complete(stream) && (timed_out || !take_known_crash(job))) {
		const char *excerpt = console_excerpt(&job->console, TEXT(MAX_EXCERPT));

		stream_broken(stream, why, excerpt, job->memory);
	}
	stream_finish(stream, why);
	close_files(job);
}

void job_poll(struct job *job)
{
	line_reader_drain(&job->console_pipe, console_line, &job->console);
	/* Each line of results, an answer to --group included, goes on to report/stream.c. */
	line_reader_drain(&job->results, stream_line, &job->stream);
	if (job->stream.done || (job->results.fd < 0 && job->console_pipe.fd < 0))
		job_end(job, false);
	else if (seconds_now() > job->stream.last_progress + job->timeout + GRACE_SECONDS)
		job_end(job, true);
}

void job_cancel(struct job *job)
{
	const char *why = stop_signal ? "the run was interrupted" : "--fail-fast stopped the run";

	if (!job->pid) {
		stream_finish(&job->stream, why);
		return;
	}
	reap(job);
	if (stop_signal)
		stream_broken(&job->stream, why, "", -1);
	stream_finish(&job->stream, why);
	close_files(job);
}
