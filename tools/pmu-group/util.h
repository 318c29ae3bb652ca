/* SPDX-License-Identifier: GPL-2.0-only */
/* Exit statuses, and the ways out when we cannot go on. */
#ifndef PMU_GROUP_UTIL_H
#define PMU_GROUP_UTIL_H

#include "model/types.h"

enum status {
	STATUS_ACCEPTED,
	STATUS_REFUSED,
	STATUS_BAD_INPUT,
	STATUS_UNKNOWN = 4 /* as run_tests.sh has it, for what could not be checked */
};

/* Both print to stderr, after what stdout has so far. */
__printf(1, 2) void note(const char *format, ...);
__printf(1, 2) __attribute__((noreturn)) void die(const char *format, ...);

/* Exits with @status, unless some of the output could not be written. */
__attribute__((noreturn)) void finish(enum status status);

/* Returns the result of an allocation, unless that failed. */
__attribute__((returns_nonnull)) void *allocated(void *memory);

/* Allocates the text. */
__printf(1, 2) __attribute__((returns_nonnull)) char *formatted(const char *format, ...);

/* Makes room for one more item in an array that holds @count and has only ever grown this way. */
void *grown(void *array, int count, size_t item_size);

static inline const char *plural(long count)
{
	return count == 1 ? "" : "s";
}

#endif
