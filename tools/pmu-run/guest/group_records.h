/* SPDX-License-Identifier: GPL-2.0-only */
/* Parsed groups in a file, so that a slow guest need not parse them again. Never stored. */
#ifndef PMU_RUN_GUEST_GROUP_RECORDS_H
#define PMU_RUN_GUEST_GROUP_RECORDS_H

#include <stdio.h>

#include "model/group.h"

/* Names the file for ask_groups, which answers each group with one of these lines. */
#define ENV_GROUPS "PMU_GROUPS"
#define ENV_GROUPS_TO_RUN \
	"PMU_GROUPS_TO_RUN" /* so many, from the first, get a PROGRAMMED_LINE too */
#define ANSWER_LINE "= " /* then members opened, and errno */
#define FIXES_LINE "+ " /* once, before those: fixes_present() */
#define MODEL_LINE "* " /* once too, if the description was fitted: see run_take_model() */
#define DENIED_LINE "! " /* then why the group was not asked */

static inline bool group_record_write(FILE *file, const struct group *group)
{
	return putc_unlocked(group->count << 1 | group->cpu_wide, file) != EOF &&
	       fwrite_unlocked(group->members, sizeof(struct member) * group->count, 1, file) == 1;
}

static inline bool group_record_read(FILE *file, struct group *group)
{
	int header = getc_unlocked(file);

	group->count = header >> 1;
	group->cpu_wide = header & 1;
	return header != EOF && group->count <= GROUP_MAX_MEMBERS &&
	       fread_unlocked(group->members, sizeof(struct member) * group->count, 1, file) == 1;
}

#endif
