/* SPDX-License-Identifier: GPL-2.0-only */
/* Finding out whether anyone else holds counters on our CPU, as is usual on a live system. */
#ifndef PMU_LIB_OTHER_USERS_H
#define PMU_LIB_OTHER_USERS_H

#include "model/group.h"

/* Whether we are the machine's only process beside init, as in a guest. Then no one can interfere. */
bool alone_on_machine(void);

/* The rest look at the PMU itself, so close all groups first. */

/* Watches for so long, and returns the share of that time in which no one counted on our CPU. */
double pmu_free_share(double seconds);

/* Whether someone has ever been seen counting. */
bool other_user_seen(void);

/*
 * Waits some seconds for the PMU to be free. If it stays in use, returns by whom; but NULL if no
 * one could be, so that a driver which leaves it running cannot pass for another user.
 */
const char *other_pmu_user(void);

/* NULL, or who may be using it. */
const char *name_other_user(void);

/* NULL, or who counts on the PMU of this one @event, which is not the core's. */
const char *other_device_user(const struct group *event);

#endif
