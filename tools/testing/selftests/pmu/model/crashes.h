/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A crash is a known defect that ends in an oops or a warning. It has a program of one case, which
 * the runner gives a guest of its own. If that guest oopses in the expected place, the runner
 * reports the case as an XFAIL. If it lives, the program reports an XPASS.
 */
#ifndef PMU_MODEL_CRASHES_H
#define PMU_MODEL_CRASHES_H

#include "model/defects.h"

struct crash {
	struct defect defect;

	const char *device; /* the PMU's name in sysfs */
	const char *program;
	const char *case_name;
	const char *place; /* a function or file that the oops names; any other is a failure */
};

/* The list ends with a NULL program. */
extern const struct crash crashes[];

/* Returns the crash that this program shows, or NULL. */
const struct crash *crash_of_program(const char *program);

#endif
