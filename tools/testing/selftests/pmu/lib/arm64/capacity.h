/* SPDX-License-Identifier: GPL-2.0-only */
/* How many events a PMUv3 takes at once. */
#ifndef PMU_LIB_ARM64_CAPACITY_H
#define PMU_LIB_ARM64_CAPACITY_H

#include "model/arm64/pmuv3.h"

/* Each is for events of that kind alone. */
struct capacity {
	int events; /* that no fixed counter can take */
	int long_events;
	int cycles;
};

/* How many separate events of one kind run at this moment. */
int events_running_at_once(u64 config, u64 config1);

/* The largest groups that open, which no other user can change. */
struct capacity capacity_of_a_group(void);

/*
 * The most that run at once, over a time that grows while that is less than @hoped. If it stays
 * less, and someone else had events open throughout, says who. Otherwise returns NULL.
 */
const char *measure_capacity(struct capacity *most, struct capacity hoped);

#endif
