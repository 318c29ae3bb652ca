/* SPDX-License-Identifier: GPL-2.0-only */
#include "lib/powerpc/events.h"

/* Programs may look for a family among these words. */
#undef ON_POWER10
#define ON_POWER10 "power10 power11 power12 "
