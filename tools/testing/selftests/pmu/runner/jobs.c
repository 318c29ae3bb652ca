// SPDX-License-Identifier: GPL-2.0-only
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "runner/job.h"
#include "runner/jobs.h"
#include "runner/options.h"

static struct job *jobs[MAX_MACHINES + MAX_JOBS];
static int nr_jobs;
static pid_t own_pid;

static void interrupted(int number)
{
	for (int i = 0; i < nr_jobs && getpid() == own_pid; i++)
		if (jobs[i]->pid)
			kill(-jobs[i]->pid, SIGKILL);
	signal(number, SIG_DFL);
	raise(number);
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
	fflush(stdout);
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

static bool any_failed(const struct run *runs, int count)
{
	for (int i = 0; i < count; i++)
		if (runs[i].totals[RESULT_FAIL])
			return true;
	return false;
}

void jobs_run(struct run *runs, int count)
{
	static const int signals[] = { SIGHUP, SIGINT, SIGPIPE, SIGTERM };
	/* The two sides of a comparison always run side by side. */
	int limit = options.compare && options.jobs < 2 ? 2 : (int)options.jobs;
	int started = 0, running = 0;

	plan(runs, count);
	own_pid = getpid();
	for (size_t i = 0; i < ARRAY_SIZE(signals); i++)
		if (signal(signals[i], interrupted) == SIG_IGN && signals[i] == SIGHUP)
			signal(SIGHUP, SIG_IGN);

	while ((running || started < nr_jobs) && !(options.fail_fast && any_failed(runs, count))) {
		for (; started < nr_jobs && running < limit; running++)
			job_start(jobs[started++]);
		running = wait_and_attend();
	}
	while (nr_jobs) {
		struct job *job = jobs[--nr_jobs];

		if (job->pid)
			job_cancel(job);
		strings_free(&job->programs);
		free(job);
	}
}
