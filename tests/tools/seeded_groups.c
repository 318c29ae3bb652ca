// SPDX-License-Identifier: GPL-2.0-only
/*
 * seeded_groups PMU SEED COUNT task|cpu|raw
 * Prints groups of the random sweep: those of one scope, or the per-task ones cut down to raw codes.
 */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../unit/described.h"
#include "model/generate.h"
#include "model/notation.h"
#include "model/solver.h"

static void keep_raw_codes(struct group *group)
{
	for (int i = group->count - 1; i >= 0; i--) {
		if (group->members[i].source == SOURCE_RAW)
			group->members[i] = (struct member)RAW(group->members[i].config);
		else
			group_remove(group, i);
	}
}

int main(int argc, char **argv)
{
	static struct generator generator;
	const struct pmu *pmu = argc == 5 ? pmu_find(argv[1]) : NULL;
	struct group group;
	u64 seed, left;

	if (!pmu)
		errx(2, "usage: seeded_groups PMU SEED COUNT task|cpu|raw");
	seed = strtoull(argv[2], NULL, 0);
	left = strtoull(argv[3], NULL, 0);
	pmu = with_table(pmu);
	generator_init(&generator, pmu);
	for (u64 index = 0; left; index++) {
		random_group(&generator, seed, index, &group);
		if (!strcmp(argv[4], "raw"))
			keep_raw_codes(&group);
		if (group.count && group.cpu_wide == !strcmp(argv[4], "cpu") &&
		    !undescribed_members(pmu, &group)) {
			puts(group_text(&group));
			left--;
		}
	}
	return 0;
}
