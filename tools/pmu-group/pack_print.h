/* SPDX-License-Identifier: GPL-2.0-only */
/* Writing a packing for perf stat -e, and saying why an event is in no group. */
#ifndef PMU_GROUP_PACK_PRINT_H
#define PMU_GROUP_PACK_PRINT_H

#include <stdio.h>

#include "pmu-group/pack.h"

/* Writes {a,b},{c}, without a newline. */
void packing_print(FILE *stream, const struct pool *pool, const struct packing *packing);

const char *left_out_reason(struct text *text, const struct pool *pool, int event);

#endif
