// SPDX-License-Identifier: GPL-2.0-only
#include "pmu-group/warnings.h"

bool has_verdict_defects(const struct pmu *pmu)
{
	static const struct pmu *known;
	static bool answer;

	if (pmu == known)
		return answer;
	known = pmu;
	answer = false;
	for (const struct defect *const *defect = defects; *defect; defect++)
		answer |= (*defect)->triggers && defect_affects(*defect, pmu->family);
	return answer;
}

void warnings_find(struct warnings *warnings, const struct pmu *pmu, const struct group *group,
		   const struct solution *solution)
{
	warnings->driver = solution->verdict;
	warnings->verdict_defect = has_verdict_defects(pmu) ?
					   defect_predict(pmu, group, &warnings->driver) :
					   NULL;
	if (verdict_equal(warnings->driver, solution->verdict))
		warnings->verdict_defect = NULL;

	warnings->nr_disturbances = 0;
	if (solution->rule)
		return;
	for (const struct defect *const *defect = defects;
	     *defect && warnings->nr_disturbances < MAX_WARNINGS; defect++)
		if ((*defect)->misprograms && defect_affects(*defect, pmu->family) &&
		    (*defect)->misprograms(pmu, group, solution))
			warnings->disturbances[warnings->nr_disturbances++] = *defect;
}
