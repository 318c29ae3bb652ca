/* SPDX-License-Identifier: GPL-2.0-only */
/* What the programs that time something do first. */
#ifndef PMU_LIB_X86_TSC_SETUP_H
#define PMU_LIB_X86_TSC_SETUP_H

#include "lib/x86/tsc.h"

/* Skips without a TSC. Otherwise starts the report, stays on one CPU, and measures the timer. */
void tsc_program_start(struct tsc_timer *timer, int cases);

/* report_result(), with the rerun: line on a failure. */
void tsc_report(const char *name, bool passed);

#endif
