/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Follows the program that a stream is in, from its start to its end. If the program does not end
 * well, the runner adds a last case of its own that says so.
 */
#ifndef PMU_RUN_REPORT_CURRENT_PROGRAM_H
#define PMU_RUN_REPORT_CURRENT_PROGRAM_H

#include "model/crashes.h"
#include "pmu-run/report/stream.h"

void current_program_start(struct stream *stream, const char *name);

/* Gives the case the diagnostics that have come since the last one, and passes it to results.c. */
void current_program_add_case(struct stream *stream, struct test_case *test);

/* Ends the program. It fails if a SUITE_FAILURE came, or if its KTAP does not fit its @status. */
void current_program_exited(struct stream *stream, int status);

/* Ends a program that has shown its known @crash, with its case as an XFAIL. */
void current_program_crashed(struct stream *stream, const struct crash *crash);

/* These end a program that has not exited, with a last case that fails or is skipped. */
void current_program_fail(struct stream *stream, const char *why);
void current_program_skip(struct stream *stream, const char *why);

/* Reports a failure while no program is running, as that of one called "boot" or the like. */
void fail_outside_programs(struct stream *stream, const char *why);

#endif
