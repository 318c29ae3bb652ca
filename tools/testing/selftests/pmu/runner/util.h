/* SPDX-License-Identifier: GPL-2.0-only */
/* Exit codes, fatal errors, and lists of strings. */
#ifndef PMU_RUNNER_UTIL_H
#define PMU_RUNNER_UTIL_H

#include <stdio.h>

#include "model/types.h"

enum outcome {
	OUTCOME_PASSED,
	OUTCOME_SKIPPED,
	OUTCOME_FAILED,
	OUTCOME_NO_KERNEL, /* it did not build or boot */
	OUTCOME_SETUP,
};

/* Makes finish() use the codes of `git bisect run`. */
void use_bisect_codes(void);
int exit_code(enum outcome outcome);
_Noreturn void finish(enum outcome outcome);

/* Reports a wrong call or set-up trouble. %m stands for errno. */
_Noreturn __printf(1, 2) void die(const char *format, ...);

/* Returns @pointer, or dies if an allocation gave NULL. */
void *allocated(void *pointer);

/* The result is the caller's to free. Most live as long as the run, and are left to exit(). */
__printf(1, 2) char *format_string(const char *format, ...);

/* What follows @prefix in @string, or NULL. */
const char *after_prefix(const char *string, const char *prefix);

/* A file without a name, which no other run can collide with and no interrupt can leave behind. */
FILE *scratch_file(void);
void copy_file(FILE *from, FILE *to);

double seconds_now(void);

/* Always ends with NULL, so that it can be an argv. */
struct strings {
	char **items;
	int count;
};

void strings_add(struct strings *list, const char *string);
void strings_add_all(struct strings *list, const char *const *strings);
bool strings_contain(const struct strings *list, const char *string);
void strings_free(struct strings *list);

#endif
