/* SPDX-License-Identifier: GPL-2.0-only */
/* The laws about counts need events whose counters move. This finds some of a PMU's. */
#ifndef PMU_LIB_COUNTING_DEVICE_H
#define PMU_LIB_COUNTING_DEVICE_H

#include "lib/devices.h"
#include "lib/settable.h"

/* In one step of time, an event must count this much for its counts to be compared. */
#define LEAST_COUNT 1000

#define MAX_COUNTED_EVENTS 8

/* A PMU in one scope, with those of its events that were seen to count. */
struct counting_device {
	const char *name;
	int cpu;
	bool cpu_wide;
	const struct settable *settable; /* NULL unless a test can move its counters */
	struct member first_event; /* it opens, but may stand still */
	int nr_events;
	struct member events[MAX_COUNTED_EVENTS];
};

/*
 * Fills in @counting, from those of the first events of @probed whose counters move. Returns false
 * if they are all gauges, for which no law holds.
 */
bool find_counting_events(struct counting_device *counting, const struct device *probed);

#endif
