/* SPDX-License-Identifier: GPL-2.0-only */
/* Finding out whether anyone else holds counters on our CPU, as is usual on a live system. */
#ifndef PMU_SCHEDULE_OTHER_USERS_H
#define PMU_SCHEDULE_OTHER_USERS_H

/*
 * NULL, or who holds which counters. It takes both a suspect and a counter that is missing, so
 * on a quiet machine no fault of the driver can pass for another user. Close all groups first.
 */
const char *other_pmu_user(void);

#endif
