/* SPDX-License-Identifier: GPL-2.0-only */
/* These are the names in perf's notation that mean the same on every PMU. */
#ifndef PMU_MODEL_NOTATION_NAMES_H
#define PMU_MODEL_NOTATION_NAMES_H

#include "model/group.h"

struct named_event {
	const char *name;
	enum source source;
	u64 config;
};

struct named_bit {
	const char *name;
	u32 bit;
};

/* Each list ends with a NULL name. */
extern const struct named_event generic_events[]; /* perf's names, such as cycles */
extern const struct named_event libpfm_events[]; /* libpfm4's, such as PERF_COUNT_SW_DUMMY */
extern const struct named_bit flag_terms[]; /* the terms that set one enum member_flag */
extern const struct named_bit branch_types[]; /* the values of the term branch_type */

/* Each source's name, as in NAME/TERMS/. It is also its directory in sysfs, if it has one. */
extern const char *const source_names[NR_SOURCES];

/*
 * Returns the source of the PMU that has this name in sysfs. One that enum source lacks gets a
 * number from NR_SOURCES on. SOURCE_NONE means too many PMUs.
 */
u32 source_of_device(const char *name);

/* The same for a name in any case. */
u32 source_of_typed_device(const char *name);

/* Returns whether a number is that of a source yet. */
bool source_exists(u32 source);

/* Returns the name of any source, one from source_of_device() included. */
const char *source_name(u32 source);

/* Finds a name in @list, in any case. Returns NULL if it is not there. */
const struct named_event *named_event_find(const struct named_event *list, const char *name);

/* Sets source and config for a name such as cycles or LLC-load-misses, in any case. */
bool generic_event_find(const char *name, struct member *member);

/* Appends the member's generic name, or returns false if it has none. */
bool generic_event_name(struct text *text, const struct member *member);

#define NR_CACHE_EVENTS \
	(PERF_COUNT_HW_CACHE_MAX * PERF_COUNT_HW_CACHE_OP_MAX * PERF_COUNT_HW_CACHE_RESULT_MAX)

/* Returns each cache event that has a name, as @number goes from 0 to NR_CACHE_EVENTS - 1. */
struct member cache_event(int number);

#endif
