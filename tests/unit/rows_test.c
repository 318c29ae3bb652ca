// SPDX-License-Identifier: GPL-2.0-only
/* The two oracles against each other: the model must say what every literal row says. */
#include "kselftest_harness.h"

#include "lib/cases.h"
#include "lib/platform.h"
#include "model/notation.h"
#include "model/solver.h"
#include "pmu-run/util.h"

struct audit {
	const struct pmu *pmu;
	const char *row;
	struct strings names;
	int claims;
	int faults;
};

static void fault(struct audit *audit, const char *what)
{
	printf("# %s: %s: %s\n", audit->pmu->name, audit->row, what);
	audit->faults++;
}

static bool check_claim(const struct claim *claim, void *context)
{
	struct audit *audit = context;
	struct verdict model = model_verdict(audit->pmu, &claim->group);

	audit->claims++;
	if (!verdict_equal(model, claim->verdict))
		fault(audit, text_add(TEXT(1024), "of %s the model says: %s",
				      group_text(&claim->group), VERDICT_TEXT(model)));
	return true;
}

static void check_row(struct case_list *list, const struct group_case *row, const char *name)
{
	struct audit *audit = list->context;

	audit->row = name;
	if (strings_contain(&audit->names, name))
		fault(audit, "another row of the program has this name");
	if (strchr(name, '#'))
		fault(audit, "'#' would start a KTAP directive");
	strings_add(&audit->names, name);
	for (int cpu_wide = 0; cpu_wide <= 1; cpu_wide++)
		if (case_has_scope(row, cpu_wide))
			case_claims(row, cpu_wide, check_claim, audit);
}

static struct audit audit_rows(const struct pmu *rows_of, const struct pmu *model)
{
	const char *present = text_add(TEXT(64), "%s %s", rows_of->family, rows_of->name);
	struct audit audit = { .pmu = model };
	int count;
	const struct case_table *const *tables = case_tables(&count);

	for (int i = 0; i < count; i++) {
		if (first_pmu_in(tables[i]->pmus, present))
			tables[i]->list_cases(&(struct case_list){ present, check_row, &audit });
		strings_free(&audit.names);
	}
	return audit;
}

TEST(model_agrees_with_every_row)
{
	for (const struct pmu *const *pmu = pmus; *pmu; pmu++) {
		struct audit audit = audit_rows(*pmu, *pmu);

		EXPECT_EQ(0, audit.faults);
		EXPECT_LT(0, audit.claims) TH_LOG("%s has no rows", (*pmu)->name);
	}
}

static bool collect(const struct claim *claim, void *context)
{
	text_add(context, "%s=%d ", group_text(&claim->group), claim->verdict.opened);
	return true;
}

TEST(a_row_claims_refusal_twin_reverse_and_each_member_alone)
{
	const struct group_case row = {
		.refused = { RAW(0xa), RAW(0xb) },
		.accepted = { RAW(0xa), RAW(0xc) },
		.error = EINVAL,
	};
	struct text *claims = TEXT(256);

	case_claims(&row, false, collect, claims);
	EXPECT_STREQ("{ra,rb}=1 {ra,rc}=2 {rb,ra}=1 {rc,ra}=2 {rb}=1 {ra}=1 ", claims->string);
}

TEST_HARNESS_MAIN
