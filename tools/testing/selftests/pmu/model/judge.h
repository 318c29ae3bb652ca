/* SPDX-License-Identifier: GPL-2.0-only */
/* Holding a kernel's verdict to the right one. Rows, sweeps and --group all come here. */
#ifndef PMU_MODEL_JUDGE_H
#define PMU_MODEL_JUDGE_H

#include "model/defects.h"

struct judgement {
	enum {
		JUDGED_RIGHT,
		JUDGED_KNOWN_DEFECT,
		JUDGED_FIXED, /* the kernel refuses the group, where it used to count it wrongly */
		JUDGED_WRONG,
	} kind;
	const struct defect *defect;
};

/* Whether the errno is one by which a driver says that it cannot count something. */
bool is_refusal(int error);

/*
 * @pmu need not have a description, and may be NULL. @fixes is the set of its known defects whose
 * reproducers the kernel refuses: without that, a driver which is merely too strict is not excused.
 */
struct judgement judge(const struct pmu *pmu, u64 fixes, const struct group *group,
		       struct verdict expected, struct verdict got);

#endif
