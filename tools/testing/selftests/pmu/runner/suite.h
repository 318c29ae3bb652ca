/* SPDX-License-Identifier: GPL-2.0-only */
/* Running the programs on the machine under test, be that this one or a guest. */
#ifndef PMU_RUNNER_SUITE_H
#define PMU_RUNNER_SUITE_H

#define ENV_TIMEOUT "PMU_TIMEOUT"

/* The lines that it writes, in this order. */
#define SUITE_KERNEL "@kernel " /* the release */
#define SUITE_PMUS "@pmus "
#define SUITE_MODEL "@model " /* if the core PMU has a description */
#define SUITE_READY "@ready " /* the platform's description */
#define SUITE_PROGRAM "@program " /* its name */
#define SUITE_OUTPUT "|" /* a line that the program printed */
#define SUITE_LOG "@log " /* a line that the kernel logged meanwhile */
#define SUITE_TROUBLE "@trouble " /* why the program fails, whatever it printed */
#define SUITE_EXIT "@exit " /* its status */
#define SUITE_DONE "@done"

/* Runs each program of @folder in turn, and writes those lines to standard output. */
void suite_run(const char *folder, char *const programs[]);

#endif
