/* SPDX-License-Identifier: GPL-2.0-only */
/* Telling other users of perf from a faulty driver. */
#ifndef PMU_LIB_ARM64_WAITING_H
#define PMU_LIB_ARM64_WAITING_H

/* Looks at the PMU that are this many pauses apart outlast a user who comes and goes. */
#define MAX_LOOKS 80

void pause_for_others(void);

/*
 * NULL, or who else may have events open now. That alone excuses nothing: a skip also needs a
 * counter or a trace unit to be missing.
 */
const char *other_perf_user(void);

/* Waits until a trace event can open in each scope. Skips the program if others keep the unit. */
void wait_for_trace_unit(void);

#endif
