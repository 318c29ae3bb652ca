// SPDX-License-Identifier: GPL-2.0-only
#include "lib/events.h"
#include "lib/fixes.h"
#include "lib/platform.h"
#include "model/notation.h"

u64 fixes_present(void)
{
	const struct pmu *core = platform()->core;
	static bool asked;
	static u64 fixes;
	struct group group;

	if (asked || !core)
		return fixes;
	asked = true;
	for_each_defect(defect, core) {
		if (!defect->may_refuse)
			continue;
		defect_reproducer(platform()->model, defect, &group);
		if (is_refusal(kernel_probe(&group).error))
			fixes |= BIT(defect_index(core, defect));
	}
	return fixes;
}

struct judgement judge_here(const struct group *group, struct verdict expected, struct verdict got)
{
	/* Asking would come between a refusal and its twin, so we do so only if it may matter. */
	bool may_be_fix = is_refusal(got.error) && !verdict_equal(got, expected);

	return judge(platform()->core, may_be_fix ? fixes_present() : 0, group, expected, got);
}
