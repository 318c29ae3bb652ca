/* SPDX-License-Identifier: GPL-2.0-only */
/* Making room for the NMI watchdog, which is a pinned cycles event on every CPU. */
#ifndef PMU_LIB_WATCHDOG_H
#define PMU_LIB_WATCHDOG_H

#include "model/group.h"

/* Whether a group that opens can run too. Always true where the watchdog takes no counter. */
bool fits_beside_watchdog(const struct group *group);

/* Takes members off its end until it does. */
void make_room_for_watchdog(struct group *group);

#endif
