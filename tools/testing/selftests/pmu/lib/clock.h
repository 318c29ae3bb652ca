/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef PMU_LIB_CLOCK_H
#define PMU_LIB_CLOCK_H

#include <time.h>

static inline double seconds_now(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

#endif
