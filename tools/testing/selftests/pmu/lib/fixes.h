/* SPDX-License-Identifier: GPL-2.0-only */
/* Recognising a kernel that has fixed a known defect by refusing the groups that would show it. */
#ifndef PMU_LIB_FIXES_H
#define PMU_LIB_FIXES_H

#include "model/defects.h"

/* The defects whose reproducers the kernel refuses, as a set of indexes. It asks the first time. */
u64 fixes_present(void);

/*
 * The defect whose fix accounts for @got in place of @expected, or NULL. The kernel must refuse
 * that defect's reproducer too, so that a driver which is merely too strict is not excused.
 */
const struct defect *fix_explaining(const struct group *group, struct verdict expected,
				    struct verdict got);

#endif
