/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Runs the test programs on the machine under test, and watches its kernel's log meanwhile. In a
 * guest, init.c calls this. Natively, a fork of the runner does.
 */
#ifndef PMU_RUN_GUEST_SUITE_H
#define PMU_RUN_GUEST_SUITE_H

/* This variable gives the seconds that each program may take. */
#define ENV_TIMEOUT "PMU_TIMEOUT"

/* These give the values of --cpus and --append, so that a guest can check that they took effect. */
#define ENV_CPUS "PMU_CPUS"
#define ENV_APPEND "PMU_APPEND"

/* This names the PMUs that a guest must have in sysfs, with spaces between. */
#define ENV_DEVICES "PMU_DEVICES"

/* Runs each of the @programs in @dir, and writes the lines of protocol.h to standard output. */
void suite_run(const char *dir, char *const programs[]);

#endif
