/* SPDX-License-Identifier: GPL-2.0-only */
/* Recognising a kernel that has fixed a known defect by refusing the groups that would show it. */
#ifndef PMU_LIB_FIXES_H
#define PMU_LIB_FIXES_H

#include "model/judge.h"

/* The defects whose reproducers the kernel refuses, as a set of indexes. It asks the first time. */
u64 fixes_present(void);

/* judge(), for this machine's core PMU. */
struct judgement judge_here(const struct group *group, struct verdict expected, struct verdict got);

#endif
