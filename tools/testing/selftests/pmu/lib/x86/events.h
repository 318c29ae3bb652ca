/* SPDX-License-Identifier: GPL-2.0-only */
/* What the x86 rows are written with. */
#ifndef PMU_LIB_X86_EVENTS_H
#define PMU_LIB_X86_EVENTS_H

#include "lib/cases.h"

#define TSC MEMBER(SOURCE_MSR, 0)
#define TSC_WITH(...) MEMBER(SOURCE_MSR, 0, __VA_ARGS__)
#define DUMMY SOFTWARE(PERF_COUNT_SW_DUMMY)

/* Adds @count of @member to a row's list. */
static inline void append_members(struct member *list, int count, struct member member)
{
	while (list->source)
		list++;
	while (count--)
		*list++ = member;
}

#endif
