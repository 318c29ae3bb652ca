/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A job is one process that runs test programs: a QEMU guest or, natively, a fork of pmu-run.
 *
 * We read two pipes from it. One has the results, as the lines of guest/protocol.h, and those go to
 * report/stream.c. The other is the console, whose lines go to report/console.c.
 */
#ifndef PMU_RUN_JOB_H
#define PMU_RUN_JOB_H

#include <sys/types.h>

#include "pmu-run/report/console.h"
#include "tools/lib/line_reader.h"

struct job {
	pid_t pid; /* 0 before its start and after its end */
	pid_t guard; /* kills its process group if we die */
	double timeout; /* for each program, in seconds */
	int memory; /* the file that holds the guest's RAM, or -1 */

	struct line_reader results, console_pipe;
	struct stream stream;
	struct console console;
};

void job_free(struct job *job);

/* Starts the process. If an observer replays the job's lines instead, job->pid stays 0. */
void job_start(struct job *job);

/* Handles the lines that have arrived, and ends the job if it has finished, died or hung. */
void job_poll(struct job *job);

/*
 * Ends a job, started or not, and reports its remaining programs as skipped. After an interrupt,
 * the program that was running fails instead. This does nothing to a job that has ended.
 */
void job_cancel(struct job *job);

#endif
