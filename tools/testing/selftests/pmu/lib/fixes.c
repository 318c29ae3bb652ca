// SPDX-License-Identifier: GPL-2.0-only
#include <errno.h>

#include "lib/events.h"
#include "lib/fixes.h"
#include "lib/platform.h"
#include "model/notation.h"

/* Whether the errno is one by which a driver says that it cannot count something. */
static bool is_refusal(int error)
{
	return error == EINVAL || error == EOPNOTSUPP || error == ERANGE || error == E2BIG ||
	       error == ENOENT;
}

u64 fixes_present(void)
{
	static bool asked;
	static u64 fixes;
	struct group group;

	for (int i = 0; !asked && defects[i]; i++) {
		if (!defects[i]->may_refuse ||
		    !first_pmu_in(defects[i]->families, platform()->pmus))
			continue;
		group_from_text(&group, platform()->model, defects[i]->reproducer);
		fixes |= is_refusal(kernel_probe(&group).error) ? BIT(i) : 0;
	}
	asked = true;
	return fixes;
}

/* Whether other known defects let the first @count members open. */
static bool opened_by_defect(const struct group *group, int count)
{
	struct group prefix;

	group_copy(&prefix, group);
	prefix.count = count;
	return platform()->model &&
	       defect_explaining(platform()->model, &prefix, (struct verdict){ count, 0 });
}

const struct defect *fix_explaining(const struct group *group, struct verdict expected,
				    struct verdict got)
{
	u64 fixes = is_refusal(got.error) ? fixes_present() : 0;

	if (!fixes || (got.opened > expected.opened && !opened_by_defect(group, got.opened)))
		return NULL;
	for_each_bit(i, fixes)
		if (defects[i]->may_refuse(platform()->model, group, got.opened))
			return defects[i];
	return NULL;
}
