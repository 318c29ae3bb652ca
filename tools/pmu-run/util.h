/* SPDX-License-Identifier: GPL-2.0-only */
/* Exit codes, fatal errors, and lists of strings. */
#ifndef PMU_RUN_UTIL_H
#define PMU_RUN_UTIL_H

#include <stdatomic.h>
#include <stdio.h>

#include "lib/clock.h"
#include "model/types.h"
#include "pmu-run/scratch.h"

/* Lists of strings end with NULL, and may be NULL themselves. */
#define WORDS(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* Of several, the last in this list decides: no trouble elsewhere may hide a failure. */
enum outcome {
	OUTCOME_PASSED,
	OUTCOME_SKIPPED,
	OUTCOME_NO_KERNEL, /* it did not build or boot */
	OUTCOME_SETUP,
	OUTCOME_FAILED,
};

/* The signal that asked us to stop, or 0. finish() dies of it. */
extern atomic_int stop_signal;

/* Makes finish() use the codes of `git bisect run`. */
void use_bisect_codes(void);

/* Exits. Output that could not be written is set-up trouble. */
_Noreturn void finish(enum outcome outcome);
_Noreturn void finish_with(int status);

/* Flushes standard output, and keeps the cause of an error for finish(). */
void flush_output(void);

/* Reports a wrong call or set-up trouble. %m stands for errno. */
_Noreturn __printf(1, 2) void die(const char *format, ...);

/* Returns @pointer, or dies if an allocation gave NULL. */
void *allocated(void *pointer);

/* The result is the caller's to free. Most live as long as the run, and are left to exit(). */
__printf(1, 2) char *format_string(const char *format, ...);

/* What follows @prefix in @string, or NULL. */
const char *after_prefix(const char *string, const char *prefix);

/* Dies unless it can. */
FILE *open_file(const char *mode, const char *folder, const char *name);

/* Without its newline, and valid until the next call. NULL at the end. */
const char *next_line(FILE *file);

/* Adds an item of zeros to an array that starts as NULL, and is a pointer to that item. */
#define APPEND(array, count) ((array) = grown(array, count, sizeof(*(array))), &(array)[(count)++])
void *grown(void *array, size_t count, size_t size);

bool matches_glob(const char *const *patterns, const char *string);

static inline const char *plural(long count)
{
	return count == 1 ? "" : "s";
}

/* Dies if a write has failed. Call it straight after writing, while errno still says why. */
void check_written(FILE *file, const char *name);
void copy_file(FILE *from, FILE *to, const char *to_name);

bool is_directory(const char *path);

/* Whether both paths exist, and lead to one file. */
bool same_file(const char *a, const char *b);

/* Always ends with NULL, so that it can be an argv. */
struct strings {
	char **items;
	int count;
};

void strings_add(struct strings *list, const char *string);
void strings_add_once(struct strings *list, const char *string);
void strings_add_all(struct strings *list, const char *const *strings);
bool strings_contain(const struct strings *list, const char *string);
void strings_free(struct strings *list);

#endif
