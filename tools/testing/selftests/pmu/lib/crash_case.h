/* SPDX-License-Identifier: GPL-2.0-only */
/* This runs the one case of a program that may crash the kernel; see model/crashes.h. */
#ifndef PMU_LIB_CRASH_CASE_H
#define PMU_LIB_CRASH_CASE_H

#include "lib/scenario.h"

/*
 * Calls @check with a CPU-wide group of @event on the crash's PMU, reports the case, and exits.
 * Outside the runner's guests, and without that PMU, the program skips.
 */
_Noreturn void run_crash_case(struct member event, void (*check)(struct group *group));

#endif
