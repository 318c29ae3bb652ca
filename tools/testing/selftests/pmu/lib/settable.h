/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * In the runner's guests, the counters of some PMUs are a shim's or plain RAM. They follow a clock
 * that a test can move, so it knows exactly what each event must count.
 */
#ifndef PMU_LIB_SETTABLE_H
#define PMU_LIB_SETTABLE_H

#include "model/group.h"

/* The files that control the runner's stand-in for the hypervisor, if this guest has it. */
#define HYPERVISOR_SHIM "/sys/module/powervm_shim/parameters/"

struct settable {
	const char *devices; /* patterns of its name in sysfs */
	const char *clock; /* a file by which the clock is moved */
	void (*set_clock)(u64 ticks);
	u64 (*count_of)(const struct member *member, u64 ticks);

	/* These are optional, and are files that take 0 or 1. */
	const char *running; /* whether the clock also runs by itself */
	const char *failing; /* whether the driver's requests for a count fail */
};

/* Returns how the counters of this PMU are set, or NULL if they cannot be. */
const struct settable *settable_for(const char *device);

/* Call it once before any event opens, since an earlier program may have left a later time. */
void advance_clock(const struct settable *settable, u64 ticks);

/* Makes the clock run by itself too, or only by advance_clock(). */
void let_clock_run(const struct settable *settable, bool running);

/* Needs .failing. */
void let_calls_fail(const struct settable *settable, bool failing);

#endif
