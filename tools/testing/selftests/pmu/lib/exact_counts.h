/* SPDX-License-Identifier: GPL-2.0-only */
/* These laws of count_laws.c need a PMU whose counters follow a clock that we move; see settable.h. */
#ifndef PMU_LIB_EXACT_COUNTS_H
#define PMU_LIB_EXACT_COUNTS_H

#include "model/group.h"

void count_is_exact(struct member event);
void failed_call_gives_no_wrong_count(struct member event);

#endif
