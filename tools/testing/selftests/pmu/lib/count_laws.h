/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The laws about counts hold for every PMU. They need no work of a known size: an event is compared
 * with another copy of itself, which is enabled for longer and so cannot have counted less.
 */
#ifndef PMU_LIB_COUNT_LAWS_H
#define PMU_LIB_COUNT_LAWS_H

#include "lib/devices.h"
#include "lib/scenario.h"
#include "lib/settable.h"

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

/* Returns how many cases check_count_laws() reports for the device. */
int nr_count_laws(const struct counting_device *of);

/* Checks each law that applies to the device, as one case. */
void check_count_laws(const struct counting_device *of);

#endif
