/* SPDX-License-Identifier: GPL-2.0-only */
/* Finding the other processes that use perf. */
#ifndef PMU_LIB_PERF_USERS_H
#define PMU_LIB_PERF_USERS_H

#include "model/text.h"

#define WATCHDOG_COUNTS "the NMI watchdog runs on the PMU"

/* Whether we are in a PID namespace, from which we do not see everyone. */
bool in_container(void);

/* Appends which process has events open, or why we cannot tell. NULL if none has. */
const char *who_has_events(struct text *who);

#endif
