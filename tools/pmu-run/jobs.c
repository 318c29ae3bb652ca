// SPDX-License-Identifier: GPL-2.0-only
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "pmu-run/job_list.h"
#include "pmu-run/jobs.h"
#include "pmu-run/options/options.h"
#include "tools/lib/exit.h"
#include "tools/lib/progress.h"

/* We wake this often even if no job has written, to notice one that has hung. */
#define POLL_TIMEOUT_MS 250

/*
 * QEMU writes 16 bytes at a time, and waking for each write would take a core from the guests. So
 * after the first we wait this long for more.
 */
#define BATCH_DELAY_US 5000

static struct job_list jobs;

static void note_signal(int number)
{
	stop_signal = number;
}

/* Makes these signals end the run in good order, so that its results are written. */
static void catch_signals(void)
{
	static const int signals[] = { SIGHUP, SIGINT, SIGPIPE, SIGTERM };
	const struct sigaction note = { .sa_handler = note_signal };
	struct sigaction before;

	for (size_t i = 0; i < ARRAY_SIZE(signals); i++) {
		sigaction(signals[i], &note, &before);
		/* Under nohup, a hangup must stay ignored. */
		if (signals[i] == SIGHUP && before.sa_handler == SIG_IGN)
			signal(SIGHUP, SIG_IGN);
	}
}

static void wait_for_output(void)
{
	struct pollfd fds[2 * MAX_JOBS];
	int nr_fds = 0;

	for (int i = 0; i < jobs.count; i++) {
		if (!jobs.items[i]->pid)
			continue;
		fds[nr_fds++] = (struct pollfd){ .fd = jobs.items[i]->results.fd,
						 .events = POLLIN };
		fds[nr_fds++] = (struct pollfd){ .fd = jobs.items[i]->console_pipe.fd,
						 .events = POLLIN };
	}
	flush_output();
	poll(fds, nr_fds, POLL_TIMEOUT_MS);
	usleep(BATCH_DELAY_US);
}

/* Handles the output of each running job, and returns how many are still running. */
static int poll_jobs(void)
{
	int running = 0;

	for (int i = 0; i < jobs.count; i++) {
		if (!jobs.items[i]->pid)
			continue;
		job_poll(jobs.items[i]);
		if (jobs.items[i]->pid)
			running++;
	}
	return running;
}

/* Returns whether a signal has come, or one of these runs has failed under --fail-fast. */
static bool must_stop(const struct run *runs, int count)
{
	for (int i = 0; i < count; i++)
		if (runs[i].options->fail_fast && runs[i].totals[RESULT_FAIL])
			return true;
	return stop_signal;
}

/* A comparison prints no results until all its guests have ended. */
static void show_progress(void)
{
	int started = 0, all = 0;

	for (int i = 0; i < jobs.count; i++) {
		started += jobs.items[i]->stream.nr_started;
		all += jobs.items[i]->stream.programs.count;
	}
	progress_show("testing: program %d of %d", started, all);
}

/* Keeps up to @limit jobs running, until all have ended or we must stop. */
static void run_jobs(const struct run *runs, int count, int limit)
{
	int started = 0, running = 0;

	while (running || started < jobs.count) {
		if (must_stop(runs, count))
			return;
		while (started < jobs.count && running < limit) {
			struct job *job = jobs.items[started++];

			job_start(job);
			if (job->pid)
				running++;
		}
		if (running) {
			wait_for_output();
			running = poll_jobs();
		}
		if (runs->observer)
			show_progress();
	}
}

/* Reports the programs of any job that has not run to its end, and frees all jobs. */
static void finish_jobs(void)
{
	for (int i = 0; i < jobs.count; i++) {
		job_cancel(jobs.items[i]);
		job_free(jobs.items[i]);
	}
	free(jobs.items);
	jobs = (struct job_list){};
}

static void run_side_by_side(struct run *runs, int count)
{
	job_list_fill(&jobs, runs, count);
	progress_start();
	run_jobs(runs, count, (int)runs->options->jobs ?: host_cores());
	progress_clear();
	finish_jobs();
}

/* Only one run goes at a time, so that the results of each machine are printed together. */
static void run_one_by_one(struct run *runs, int count)
{
	for (int i = 0; i < count; i++) {
		job_list_fill(&jobs, &runs[i], 1);
		/* The runs before this one may have given a reason not to start it. */
		if (!must_stop(runs, i))
			run_jobs(&runs[i], 1, runs[i].options->verdicts ? 1 : host_cores());
		finish_jobs();
	}
}

void jobs_run(struct run *runs, int count)
{
	if (!count)
		return;
	catch_signals();
	if (runs->observer || runs->options->jobs)
		run_side_by_side(runs, count);
	else
		run_one_by_one(runs, count);
}
