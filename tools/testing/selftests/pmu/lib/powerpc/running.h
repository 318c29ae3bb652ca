/* SPDX-License-Identifier: GPL-2.0-only */
/* What the POWER tests need before they enable a group. */
#ifndef PMU_LIB_POWERPC_RUNNING_H
#define PMU_LIB_POWERPC_RUNNING_H

#include "lib/running.h"

/* Skips the program on other PMUs. Else binds us to one CPU. */
const struct pmu *schedule_setup(void);

/* Whether the kernel can enable the group without harm, under QEMU too. */
bool safe_to_enable(const struct group *group);

#endif
