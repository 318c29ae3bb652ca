/* SPDX-License-Identifier: GPL-2.0-only */
/* Judging what the members of a group have counted, by the work that was done meanwhile. */
#ifndef PMU_LIB_COUNTING_H
#define PMU_LIB_COUNTING_H

#include "lib/scenario.h"

/* The readings of a group's open members at one moment. */
struct snapshot {
	const struct session *session;
	struct reading readings[GROUP_MAX_MEMBERS];
};

/* Like all that follows, it returns false after a failure. @when tells where in the scenario. */
bool take_snapshot(struct snapshot *snapshot, const struct session *session, const char *when);

/* What one unit of work adds to a member's count, or 0 if that is not known. */
u64 count_per_unit(const struct member *member);

/* Whether member @index, which ran throughout, may have counted @count in so many units. */
bool count_fits(const struct group *group, int index, u64 count, int units, const char *when);

/*
 * Whether the @members have run throughout since the snapshot, and counted so many units, and the
 * other members have stood still.
 */
bool counted_since(const struct snapshot *before, u64 members, int units, const char *when);

/* Does a unit of work, which just the @members must count. */
bool only_counting(const struct session *session, u64 members, const char *when);

/* Has the worker do one. The @members must run, and count so many @units of it: 1 or 0. */
bool counting_worker(const struct session *session, u64 members, int units, const char *when);

#endif
