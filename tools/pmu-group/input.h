/* SPDX-License-Identifier: GPL-2.0-only */
/* The groups in the arguments and files of the command line, and how the user wrote them. */
#ifndef PMU_GROUP_INPUT_H
#define PMU_GROUP_INPUT_H

#include "lib/group_file.h"

/* Valid during a visit. */
struct typed_group {
	struct group group;
	const struct group_file *file;
};

/* Visits each group in order. Exits at the first mistake, or if there is no group. */
void input_read(void (*visit)(void *context, const struct typed_group *typed), void *context);

/* For "%.*s". */
#define SPAN_OF(typed, span)               \
	(typed)->file->parser.span.length, \
		(typed)->file->parser.text + (typed)->file->parser.span.start

bool has_braces(const struct typed_group *typed);

/* Where the member's code comes from: "as typed", "libpfm4", "perf JSON" or "built in". */
const char *member_origin(const struct typed_group *typed, int index);

/* Whether a table gave the code, so that perf's own table may give another. */
bool member_is_named(const struct typed_group *typed, int index);

/* The code that a member asks for. False for a generic event that the PMU has no code for. */
bool member_code(const struct member *member, u64 *code);

#endif
