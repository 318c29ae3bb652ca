/* SPDX-License-Identifier: GPL-2.0-only */
/* Turning the lines of suite.h into results. Whatever is missing from them is a failure. */
#ifndef PMU_RUNNER_STREAM_H
#define PMU_RUNNER_STREAM_H

#include "runner/run.h"

#define MAX_DIAGNOSTICS (256 * 1024)

struct stream {
	struct run *run;
	const char *part; /* "" or, where guests split a run, " [2/4]" */
	FILE *console;

	bool ready; /* the machine has booted */
	bool done;
	double last_progress; /* when it booted, or a program last started or ended */

	struct program program;
	struct ktap_reader ktap;
	char last_case[192];
	char trouble[256];
	struct text diagnostics;
	char diagnostics_buffer[MAX_DIAGNOSTICS];
};

void stream_start(struct stream *stream, struct run *run, const char *part, FILE *console);

/* A line_handler. */
void stream_line(void *stream, char *line);

/* Fails the program in progress, or else the run. @evidence is lines from the console. */
void stream_broken(struct stream *stream, const char *why, const char *evidence);

/* Closes the program in progress without blaming it, for --fail-fast. */
void stream_abandon(struct stream *stream);

#endif
