/* SPDX-License-Identifier: GPL-2.0-only */
#include "lib/powerpc/running.h"

#define SCHEDULE_PMUS "power9 power10 power11 power12"

#define patience poll_deadline
