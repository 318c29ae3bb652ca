// SPDX-License-Identifier: GPL-2.0-only
#include <errno.h>

#include "model/judge.h"

bool is_refusal(int error)
{
	return error == EINVAL || error == EOPNOTSUPP || error == ERANGE || error == E2BIG ||
	       error == ENOENT || error == ENODATA;
}

/* Whether other known defects let the first @count members open. */
static bool opened_by_defect(const struct pmu *model, const struct group *group, int count)
{
	struct group prefix;

	group_copy(&prefix, group);
	prefix.count = count;
	return model && defect_explaining(model, &prefix, (struct verdict){ count, 0 });
}

struct judgement judge(const struct pmu *pmu, u64 fixes, const struct group *group,
		       struct verdict expected, struct verdict got)
{
	const struct pmu *model = pmu_described(pmu);
	const struct defect *defect;

	if (verdict_equal(got, expected))
		return (struct judgement){ JUDGED_RIGHT, NULL };
	defect = model ? defect_explaining(model, group, got) : NULL;
	if (defect)
		return (struct judgement){ JUDGED_KNOWN_DEFECT, defect };
	if (pmu && fixes && is_refusal(got.error) &&
	    (got.opened <= expected.opened || opened_by_defect(model, group, got.opened)))
		for_each_bit(i, fixes)
			if (pmu->known_defects[i]->may_refuse(model, group, got.opened))
				return (struct judgement){ JUDGED_FIXED, pmu->known_defects[i] };
	return (struct judgement){ JUDGED_WRONG, NULL };
}
