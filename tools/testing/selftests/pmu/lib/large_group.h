/* SPDX-License-Identifier: GPL-2.0-only */
/* A PMU without counters of its own takes groups that are far too large for a struct group. */
#ifndef PMU_LIB_LARGE_GROUP_H
#define PMU_LIB_LARGE_GROUP_H

#include "model/group.h"

/* This is more than perf's core accepts: a read of the group must fit 16 KiB. */
#define LARGE_GROUP_MAX 2048

struct large_group {
	struct group one; /* its members are all copies of this one's leader */
	int count;
	bool lacks_files; /* it is smaller than was wanted, for our limit of descriptors */
	bool has_moved; /* its counter did during the last read, so a stale count would have shown */
	int fds[LARGE_GROUP_MAX];
};

/* Opens up to @wanted members, and fewer if one is refused or our descriptors would run out. */
void large_group_open(struct large_group *group, const struct group *one, int wanted);

void large_group_close(struct large_group *group);

/*
 * Enables a group of two or more, and reads it whole after @pass_time(). Each sibling's count must
 * lie between single reads before and after. If not, this fails the case and returns false.
 */
bool large_group_reads_whole(struct large_group *group, void (*pass_time)(void));

#endif
