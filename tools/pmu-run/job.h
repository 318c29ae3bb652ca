/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A job is one process that runs test programs: a QEMU guest or, natively, a fork of pmu-run.
 *
 * We read two pipes from it. One has the results, as the lines of guest/protocol.h, and those go to
 * report/stream.c. The other is the console, which explains what happened if the kernel dies.
 */
#ifndef PMU_RUN_JOB_H
#define PMU_RUN_JOB_H

#include <sys/types.h>

#include "pmu-run/report/stream.h"
#include "tools/lib/line_reader.h"

/* If a guest dies without an oops, the report shows this many of its console's last lines. */
#define CONSOLE_TAIL_LINES 12

struct job {
	pid_t pid; /* 0 before its start and after its end */
	pid_t guard; /* kills its process group if we die */
	double timeout; /* for each program, in seconds */
	int memory; /* the file that holds the guest's RAM, or -1 */

	struct line_reader results, console;
	struct stream stream;

	long console_bytes; /* how many have been kept for console.log */
	char tail[CONSOLE_TAIL_LINES][256]; /* a ring of the console's last lines */
	int tail_count; /* how many lines have gone into that ring */
	struct text oops; /* the console from the first warning or oops on */
	char oops_buffer[8192];
	bool oops_names_place; /* that of the known crash which its program shows */
	struct text interrupted; /* the start of a line that the firmware has broken into */
	char interrupted_buffer[MAX_LINE + 1];
};

/*
 * Creates job number @index, from 0, of the @guests that share a run. With @split_sweeps each of
 * them runs a part of every sweep; otherwise each program runs whole, in one guest. Returns NULL if
 * that leaves this job nothing to do.
 */
struct job *job_create(struct run *run, int index, int guests, bool split_sweeps);

/* Returns whether a program is known to crash the kernel. job_create() leaves those out. */
bool needs_own_guest(const struct run *run, const char *program);

/* Creates the job for such a program, whose results are shown after those of @nr_before others. */
struct job *job_create_for(struct run *run, const char *program, int nr_before);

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
