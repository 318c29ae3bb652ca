// SPDX-License-Identifier: GPL-2.0-only
/* A group that opens must get onto the PMU: every accepted row, and a sample of random groups. */
#include <string.h>

#include "lib/cases.h"
#include "lib/platform.h"
#include "lib/report.h"
#include "schedule_tests/running.h"
#include "schedule_tests/sample.h"

#define SAMPLED_OF_EACH_SIZE 40

static void check_runs(const struct group *group, const struct solution *solution)
{
	static struct session session;

	(void)solution;
	if (group_start(&session, group))
		group_runs(&session);
	/* A group that is left over would take turns from the next. */
	session_close(&session);
}

static void check_row(struct case_list *list, const struct group_case *row, const char *name)
{
	static struct group previous;
	bool cpu_wide = *(bool *)list->context;
	struct group group;

	(void)name;
	group_from_list(&group, row->accepted, CASE_MAX_MEMBERS);
	group.cpu_wide = cpu_wide && !row->twin_per_task;
	if (!case_has_scope(row, cpu_wide) || !safe_to_enable(&group) || given_up() ||
	    !allowed(&group))
		return;
	/* Rows in a run often have one twin. */
	if (group.count == previous.count && group.cpu_wide == previous.cpu_wide &&
	    !memcmp(group.members, previous.members, group.count * sizeof(struct member)))
		return;
	group_copy(&previous, &group);
	check_runs(&group, NULL);
}

int main(void)
{
	const struct pmu *pmu = schedule_setup();
	int count;
	const struct case_table *const *tables = case_tables(&count);

	report_start(pmu->family, 3);
	for (int scope = 0; scope <= 1; scope++) {
		bool cpu_wide = scope;

		for (int i = 0; i < count; i++)
			if (first_pmu_in(tables[i]->pmus, platform()->pmus))
				tables[i]->list_cases(&(struct case_list){ platform()->pmus,
									   check_row, &cpu_wide });
		conclude(text_add(TEXT(64), "each accepted row runs (%s)", scope_name(cpu_wide)));
	}
	sampled_groups(pmu, SAMPLED_OF_EACH_SIZE, check_runs);
	conclude("random groups of one to six events run");
	report_finish();
}
