/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A single is an event that is a group of its own. Singles get counters from the driver's add(),
 * without its check of groups, so they show what the PMU can count whatever that check says.
 */
#ifndef DEVICE_TESTS_SINGLES_H
#define DEVICE_TESTS_SINGLES_H

#include "lib/base/session.h"

extern struct session singles[GROUP_MAX_MEMBERS];

/* Returns a CPU-wide group of one event. */
struct group group_of(struct member event);

/* Opens @event in @session, and enables it. Returns 0 or the errno of its refusal. */
int single_start(struct session *session, struct member event);

/* The same, but the kernel then never takes its counter away for another event. */
int single_start_pinned(struct session *session, struct member event);

/* Returns whether member @index is on its PMU now. */
bool is_counting(const struct session *session, int index);

/* Returns the count of member @index. If it cannot be read, the case fails. */
u64 count_of(const struct session *session, int index);

/* Starts the @events as pinned singles, up to the first that does not run. Returns how many do. */
int singles_start(const struct group *events);

void singles_close(void);

#endif
