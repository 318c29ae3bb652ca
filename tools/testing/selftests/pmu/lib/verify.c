// SPDX-License-Identifier: GPL-2.0-only
/* The one verifier of rows. */
#include <poll.h>

#include "lib/cases.h"
#include "lib/events.h"
#include "lib/platform.h"
#include "lib/report.h"

struct trial {
	struct session session;
	const struct defect *defect; /* the row's own */
	bool defect_showed;
	const char *denied;
};

/* The open descriptors among the first 64, which is further than any row reaches. */
static u64 open_descriptors(void)
{
	static struct pollfd fds[64];
	u64 open = 0;

	for (size_t i = 0; i < ARRAY_SIZE(fds); i++)
		fds[i].fd = (int)i;
	poll(fds, ARRAY_SIZE(fds), 0);
	for (size_t i = 0; i < ARRAY_SIZE(fds); i++)
		open |= fds[i].revents & POLLNVAL ? 0 : BIT(i);
	return open;
}

static bool defect_accounts_for(const struct defect *defect, const struct claim *claim,
				struct verdict got)
{
	const struct pmu *model = platform()->model;
	int index = defect->error ? got.opened : claim->verdict.opened;

	return got.error == defect->error && index < claim->group.count &&
	       (defect->error || got.opened == index + 1) &&
	       defect->strikes(model, &claim->group, index);
}

static bool check_claim(const struct claim *claim, void *context)
{
	struct trial *trial = context;
	struct verdict got;

	trial->denied = group_denied(&claim->group);
	if (trial->denied)
		return false;
	got = session_ask(&trial->session, &claim->group);
	if (verdict_equal(got, claim->verdict))
		return true;
	if (trial->defect && defect_accounts_for(trial->defect, claim, got)) {
		trial->defect_showed = true;
		return true;
	}
	report_mismatch(&claim->group, claim->verdict, got);
	return false;
}

static bool row_is_sound(const struct group_case *row)
{
	if (row->accepted[0].source && !row->error == !row->refused[0].source &&
	    (!row->defect || defect_find(row->defect)))
		return true;
	report_note(
		"a row needs an accepted group, an errno for a refused one, and a defect's real name");
	return false;
}

static void verify(const struct group_case *row, const char *name, bool cpu_wide, u64 *descriptors)
{
	static struct trial trial;
	u64 before = *descriptors;
	bool passed;

	trial.defect = row->defect ? defect_find(row->defect) : NULL;
	trial.defect_showed = false;
	trial.denied = NULL;
	passed = row_is_sound(row) && case_claims(row, cpu_wide, check_claim, &trial);
	session_close(&trial.session);

	*descriptors = open_descriptors();
	if (*descriptors & ~before) {
		report_note("descriptor %d leaked", lowest_bit(*descriptors & ~before));
		report_result(name, false);
	} else if (trial.denied) {
		report_skip(name, trial.denied);
	} else if (passed && trial.defect) {
		report_defect(name, trial.defect, trial.defect_showed);
	} else {
		report_result(name, passed);
	}
}

static void verify_row(struct case_list *list, const struct group_case *row, const char *name)
{
	for (int cpu_wide = 0; cpu_wide <= 1; cpu_wide++) {
		struct text *full_name = TEXT(192);

		text_append(full_name, name);
		text_append(full_name, cpu_wide ? " (CPU-wide)" : " (per task)");
		if (case_has_scope(row, cpu_wide))
			verify(row, full_name->string, cpu_wide, list->context);
	}
}

static void count_row(struct case_list *list, const struct group_case *row, const char *name)
{
	(void)name;
	*(int *)list->context += case_has_scope(row, false) + case_has_scope(row, true);
}

void verify_table(const struct case_table *table)
{
	const char *pmu = require_pmu(table->pmus);
	u64 descriptors = open_descriptors();
	int count = 0;

	table->list_cases(&(struct case_list){ platform()->pmus, count_row, &count });
	if (!count)
		report_skip_all("no row is for this PMU; %s", platform()->description);
	report_start(pmu, count);
	table->list_cases(&(struct case_list){ platform()->pmus, verify_row, &descriptors });
	report_finish();
}
