// SPDX-License-Identifier: GPL-2.0-only
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "pmu-run/job.h"
#include "pmu-run/jobs.h"
#include "pmu-run/options.h"

static struct job *jobs[MAX_MACHINES + MAX_JOBS];
static int nr_jobs;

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
		if (signals[i] == SIGHUP && before.sa_handler == SIG_IGN)
			signal(SIGHUP, SIG_IGN);
	}
}

/* Guests that have --jobs to spare split the sweeps. A native run would only disturb itself. */
static void plan(struct run *runs, int count)
{
	for (struct run *run = runs; run < runs + count; run++) {
		int parts = run->machine->arch && (int)options.jobs > count ?
				    (int)options.jobs / count :
				    1;

		for (int part = 0; part < parts; part++) {
			jobs[nr_jobs] = job_create(run, part, parts);
			nr_jobs += !!jobs[nr_jobs];
		}
	}
}

/* Returns how many jobs are running after that. */
static int wait_and_attend(void)
{
	struct pollfd fds[2 * ARRAY_SIZE(jobs)];
	int nr_fds = 0, running = 0;

	for (int i = 0; i < nr_jobs; i++) {
		if (!jobs[i]->pid)
			continue;
		fds[nr_fds++] = (struct pollfd){ .fd = jobs[i]->results.fd, .events = POLLIN };
		fds[nr_fds++] = (struct pollfd){ .fd = jobs[i]->console.fd, .events = POLLIN };
	}
	flush_output();
	poll(fds, nr_fds, 250);
	/* QEMU writes 16 bytes at a time. Waking for each would take a core from the guests. */
	usleep(5000);
	for (int i = 0; i < nr_jobs; i++) {
		if (jobs[i]->pid)
			job_attend(jobs[i]);
		running += !!jobs[i]->pid;
	}
	return running;
}

static bool must_stop(const struct run *runs, int count)
{
	for (int i = 0; options.fail_fast && i < count; i++)
		if (runs[i].totals[RESULT_FAIL])
			return true;
	return stop_signal;
}

void jobs_run(struct run *runs, int count)
{
	/* The two sides of a comparison always run side by side. */
	int limit = options.compare && options.jobs < 2 ? 2 : (int)options.jobs;
	int started = 0, running = 0;

	plan(runs, count);
	catch_signals();
	while ((running || started < nr_jobs) && !must_stop(runs, count)) {
		for (; started < nr_jobs && running < limit; running++)
			job_start(jobs[started++]);
		running = wait_and_attend();
	}
	for (int i = 0; i < nr_jobs; i++) {
		job_cancel(jobs[i]);
		job_free(jobs[i]);
	}
	nr_jobs = 0;
}
