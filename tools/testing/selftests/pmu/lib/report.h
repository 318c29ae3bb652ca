/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * These functions print a test program's KTAP output. A program calls report_start(), reports each
 * case once, and ends with report_finish(). A case's diagnostics come before its result.
 *
 * kselftest.h keeps its counts in static variables, so only report.c may include it.
 */
#ifndef PMU_LIB_REPORT_H
#define PMU_LIB_REPORT_H

#include "model/defects.h"

/*
 * Skips the program, and says why, unless this machine has one of the PMUs in @wanted and lets us
 * open events. Returns the name to give to report_start().
 */
const char *require_pmu(const char *wanted);

/* The reason for a skip when the description needs perf's table, and we have none. */
#define NO_TABLE \
	"needs perf's table of this CPU's events: build in a kernel tree with Jansson, or set PMU_EVENT_TABLE"

/* Skips the program unless the model describes this machine's core PMU. Returns the description. */
const struct pmu *require_model(void);

/* Skips the whole program and exits. Call it before report_start(). */
_Noreturn __printf(1, 2) void report_skip_all(const char *format, ...);

/* Prints the header and the plan of a program that has @cases cases about @pmu. */
void report_start(const char *pmu, int cases);

/* Has report_start() print a note for the end of the run, that some cases are not in the plan. */
void report_left_out(const char *note);

/* Prints a line of diagnostics. */
__printf(1, 2) void report_note(const char *format, ...);

/* Prints a line of a failure's diagnostics, with its label in a column: "expected: ...". */
__printf(2, 3) void report_detail(const char *label, const char *format, ...);

/* Prints the group: line, in perf's notation and with the group's scope. */
void report_group(const struct group *group);

/* Prints a rerun: line with the command that runs this whole program again. */
void report_rerun_program(void);

/* Prints the group, both verdicts, and the model's explanation if it has one. */
void report_verdicts(const struct group *group, struct verdict expected, struct verdict got);

/*
 * Prints a rerun: line that tries just @group, or the whole program if that would not show the
 * failure. @earlier holds the --group options, if any, of the groups that must come first.
 */
void report_rerun_group(const char *earlier, const struct group *group, struct verdict expected);

/* Prints all the diagnostics for a wrong verdict: report_verdicts(), and a rerun: line. */
void report_mismatch(const struct group *group, struct verdict expected, struct verdict got);

/* Reports a pass or a failure; but a skip if the case ran out of descriptors. */
void report_result(const char *name, bool passed);

/* Reports a skip. */
void report_skip(const char *name, const char *reason);

/*
 * Reports a skip for something that is in the way only here and now, such as another user of the
 * PMU or lockdown. The runner makes it a failure if --require names @pmu.
 */
void report_blocked(const char *name, const char *pmu, const char *reason);

/* Makes every further case a report_blocked(). Each is still reported, for the totals. */
__printf(2, 3) void block_cases(const char *pmu, const char *format, ...);

/* Makes every further case a plain skip, which --require accepts. block_cases() overrides it. */
void skip_cases(const char *reason);

/* Returns whether block_cases() or skip_cases() has been called. */
bool cases_are_blocked(void);

/* If cases_are_blocked(), this reports the case as skipped and returns true. */
bool report_if_blocked(const char *name);

/*
 * Reports XFAIL if the known @defect @showed, and otherwise XPASS. On a release that has its fix,
 * those become a failure and a pass.
 */
void report_defect(const char *name, const struct defect *defect, bool showed);

/* Prints the diagnostics for a defect that has shown on a release which should have its fix. */
void report_overdue_fix(const struct defect *defect);

/* Exits: with 1 after a failure or a missing result, with 4 if every case skipped, or else 0. */
_Noreturn void report_finish(void);

#endif
