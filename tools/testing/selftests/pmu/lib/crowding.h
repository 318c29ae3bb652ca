/* SPDX-License-Identifier: GPL-2.0-only */
/* Filling the PMU with groups that are copies of instructions, for a scenario. */
#ifndef PMU_LIB_CROWDING_H
#define PMU_LIB_CROWDING_H

#include "lib/scenario.h"

/* How many members the largest such group has that runs here, and the scope of the next group. */
extern int nr_counters;
extern bool copies_cpu_wide;

/* Sets both, the second from @group. False, with the case skipped, if there are too few. */
bool count_counters(const struct group *group);

struct group *make_copies(struct group *group, int count, u32 leader_flags);

/* Starts such a group in sessions[@session]. */
bool start_copies(int session, int count, u32 leader_flags);

#endif
