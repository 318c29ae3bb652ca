/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A crash is a known defect that ends in an oops or a warning. It has a program of one case, which
 * the runner gives a guest of its own. If that guest oopses in the expected place, the runner
 * reports the case as an XFAIL. If it lives, the program reports an XPASS.
 *
 * The crash of a system PMU needs no program of its own, since the laws of the runner's device tests
 * meet it. Those programs get a second guest for that PMU.
 */
#ifndef PMU_MODEL_CRASHES_H
#define PMU_MODEL_CRASHES_H

#include "model/defects.h"

struct crash {
	struct defect defect;

	const char *device; /* the PMU's name in sysfs; with .laws, a pattern of it */
	const char *program;
	const char *laws; /* in place of .program: the device tests that meet it */
	const char *case_name;
	const char *place; /* a function, file or array that the oops names; any other fails */
	bool needs_ubsan; /* a kernel without UBSAN survives it, and says nothing */
};

/* The list ends with a NULL device. */
extern const struct crash crashes[];

/* Returns the crash that this program shows, or NULL. */
const struct crash *crash_of_program(const char *program);

/* Returns the crash that @device has in that device test, or in any if @program is NULL; or NULL. */
const struct crash *crash_in_laws(const char *device, const char *program);

#endif
