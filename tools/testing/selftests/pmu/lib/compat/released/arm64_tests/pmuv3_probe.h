/* SPDX-License-Identifier: GPL-2.0-only */
#include "lib/arm64/probe.h"

#define driver_may_open_chain shows_lone_chain
#define watchdog_has_cycle_counter avoids_cycle_counter
