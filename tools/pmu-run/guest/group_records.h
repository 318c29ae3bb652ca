/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Defines how the groups of --group and --groups get to the machine, and how the answers come back.
 *
 * plan/user_groups.c parses the groups on the host and writes them to a file of records, so that a
 * slow guest need not parse them. vm/initramfs.c packs that file. ask_groups.c reads it, and prints
 * one line for each group. report/answers.c reads the same file again, to match the lines with
 * their groups. The file lasts for one run, so its format may change freely.
 */
#ifndef PMU_RUN_GUEST_GROUP_RECORDS_H
#define PMU_RUN_GUEST_GROUP_RECORDS_H

#include <stdio.h>

#include "model/group.h"

/* This variable tells ask_groups the path of the file. */
#define ENV_GROUPS "PMU_GROUPS"

/* This has the names of the sources from NR_SOURCES on, in order, with spaces between them. */
#define ENV_GROUP_DEVICES "PMU_GROUP_DEVICES"

/* This many groups, from the first, are also enabled, and get a PROGRAMMED_LINE if they run. */
#define ENV_GROUPS_TO_RUN "PMU_GROUPS_TO_RUN"

/* ask_groups starts with these lines. The first comes only if the description was fitted. */
#define MODEL_LINE "* " /* what run_take_model() reads */
#define FIXES_LINE "+ " /* the value of fixes_present() */

/* Then it prints one of these for each group. */
#define ANSWER_LINE "= " /* how many members opened, and the errno of the next or 0 */
#define DENIED_LINE "! " /* why we are not allowed to open the group */

/* A record is one byte, followed by the members. That byte has this flag, and their count. */
#define RECORD_CPU_WIDE 1
#define RECORD_COUNT_SHIFT 1

static inline bool group_record_write(FILE *file, const struct group *group)
{
	int header = group->count << RECORD_COUNT_SHIFT;

	if (group->cpu_wide)
		header |= RECORD_CPU_WIDE;
	if (putc_unlocked(header, file) == EOF)
		return false;
	return fwrite_unlocked(group->members, sizeof(struct member) * group->count, 1, file) == 1;
}

/* Returns false at the end of the file, or at a damaged record. */
static inline bool group_record_read(FILE *file, struct group *group)
{
	int header = getc_unlocked(file);

	if (header == EOF)
		return false;
	group->count = header >> RECORD_COUNT_SHIFT;
	group->cpu_wide = header & RECORD_CPU_WIDE;
	if (group->count > GROUP_MAX_MEMBERS)
		return false;
	return fread_unlocked(group->members, sizeof(struct member) * group->count, 1, file) == 1;
}

#endif
