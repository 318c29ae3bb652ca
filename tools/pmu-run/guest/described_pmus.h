/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Defines the file by which a guest learns of the PMUs on its board: one struct described_pmu after
 * another. The runner makes each from a record, and the programs of tools/device-tests read them.
 * The structs have no padding, and so one layout everywhere.
 * devices/records/README.md explains the fields.
 */
#ifndef PMU_RUN_GUEST_DESCRIBED_PMUS_H
#define PMU_RUN_GUEST_DESCRIBED_PMUS_H

#include "model/types.h"

#define GUEST_DESCRIBED_PMUS "/described"

#define MAX_POOLS 3
#define MAX_POOL_EVENTS 40
#define MAX_CONFLICTS 8
#define MAX_SELECTORS 3
#define MAX_OVERFLOW_FLAGS 2

#define NAME_SIZE 64
#define TERMS_SIZE 128

/* Two values of .nr_counters that are no number. If this many events run, any number does. */
#define COUNTERS_UNKNOWN 0
#define COUNTERS_UNLIMITED 40

/* One register for each counter. The address is physical, and 0 if the record does not give it. */
struct register_array {
	u64 address;
	u64 stride;
	u64 mask; /* of the bits that matter */
};

/* Bits that must hold a field of the event that their counter counts. */
struct selector {
	struct register_array registers;
	char field[NAME_SIZE]; /* its name in sysfs */
};

/* A 32-bit word of RAM, and a value for it. */
struct preset {
	u64 address;
	u64 value;
};

/* A pool is some counters that are all alike, and events that may use any of them. */
struct described_pool {
	u64 nr_counters;
	u64 nr_events, nr_conflicts, nr_selectors, nr_overflow_flags;
	char events[MAX_POOL_EVENTS][TERMS_SIZE];
	char conflicts[MAX_CONFLICTS][TERMS_SIZE]; /* none can count beside the first event */

	struct register_array counters;
	u64 scale; /* the driver multiplies each count by this */
	struct selector selectors[MAX_SELECTORS];
	struct preset overflow_flags[MAX_OVERFLOW_FLAGS]; /* set when the first counter wraps */
};

struct described_pmu {
	char record[NAME_SIZE];
	char pattern[NAME_SIZE]; /* of its name in sysfs; empty if that is not known */
	char kernel_name[NAME_SIZE]; /* of its device, as in the kernel's log */
	u64 interrupt; /* its first one, as the GIC numbers them */
	u64 is_self_clearing; /* the hardware clears its counters, which RAM does not */
	u64 is_sharing; /* equal events of one group take one counter */
	u64 nr_pools;
	struct described_pool pools[MAX_POOLS];
};

#endif
