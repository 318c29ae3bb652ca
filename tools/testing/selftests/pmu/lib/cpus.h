/* SPDX-License-Identifier: GPL-2.0-only */
/* Choosing the CPUs that a test runs on. */
#ifndef PMU_LIB_CPUS_H
#define PMU_LIB_CPUS_H

#include "model/types.h"

/* Binds us to a CPU that has the core PMU, and makes it that of CPU-wide groups. */
void choose_cpu(void);

/* With two kinds of core, a generic event counts on only one of them. */
bool counts_on_this_cpu(void);

/* Another such CPU, or -1. In a guest it is brought online if need be, until we exit. */
int second_cpu(void);

/* Moves to such a CPU, and makes it that of CPU-wide groups, but only in a guest. */
bool use_spare_cpu(void);

/* Only for a guest. False, with errno, if the kernel cannot. */
bool set_cpu_online(int cpu, bool online);

/* Writes a number to a file of /proc or /sys, but only in a guest. */
bool set_in_guest(const char *path, u64 value);

#endif
