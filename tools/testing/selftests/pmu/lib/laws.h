/* SPDX-License-Identifier: GPL-2.0-only */
/* What holds for the groups of every PMU, whatever its constraints are. */
#ifndef PMU_LIB_LAWS_H
#define PMU_LIB_LAWS_H

#include "lib/devices.h"

/* How many cases check_laws() reports for the device. */
int count_laws(const struct device *of);

/* How many more it would, if the device refused groups and could run them. */
int count_laws_left_out(const struct device *of);

/* Tries each law on groups that grow from the PMU's own events until one is refused. */
void check_laws(const struct device *of);

#endif
