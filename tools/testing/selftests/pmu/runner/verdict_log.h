/* SPDX-License-Identifier: GPL-2.0-only */
/* Every group that a kernel was asked about, with its answer: for --compare and --verdicts. */
#ifndef PMU_RUNNER_VERDICT_LOG_H
#define PMU_RUNNER_VERDICT_LOG_H

#include "runner/run.h"

struct logged_verdict {
	char *group;
	bool cpu_wide;
	struct verdict verdict;
};

struct verdict_log {
	struct logged_verdict *entries;
	size_t count, capacity;
	struct strings xfails, xpasses; /* the names of those cases */
	struct strings failures; /* of programs as a whole */
};

void verdict_file_open(void);
void verdict_file_close(void);

/*
 * Takes what follows VERDICT_LINE, into the file of --verdicts and into @log unless that
 * is NULL.
 */
void verdict_log_line(struct verdict_log *log, const char *line);

void verdict_log_case(struct verdict_log *log, const struct program *program,
		      const struct test_case *test);

/* Sorts by group and scope, which is the order of logged_verdict_order(). */
void verdict_log_sort(struct verdict_log *log);
int logged_verdict_order(const void *a, const void *b);

#endif
