/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The laws about counts hold for every PMU. They need no work of a known size: an event is compared
 * with another copy of itself, which is enabled for longer and so cannot have counted less.
 */
#ifndef PMU_LIB_COUNT_LAWS_H
#define PMU_LIB_COUNT_LAWS_H

#include "lib/counting_device.h"

/* Returns how many cases check_count_laws() reports for the device. */
int nr_count_laws(const struct counting_device *of);

/* Checks each law that applies to the device, as one case. */
void check_count_laws(const struct counting_device *of);

#endif
