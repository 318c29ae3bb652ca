/* SPDX-License-Identifier: GPL-2.0-only */
#include "lib/sweep.h"

#define MAX_DEFECTS PMU_MAX_DEFECTS
