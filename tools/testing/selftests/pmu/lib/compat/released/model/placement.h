/* SPDX-License-Identifier: GPL-2.0-only */
#include "../../../../model/placement.h"

#define way alternative
#define ways alternatives
#define nr_ways nr_alternatives
#define way_init alternative_init
#define ways_clash alternatives_clash
#define demand candidate
#define demands candidates
#define MAX_DEMANDS MAX_CANDIDATES
