// SPDX-License-Identifier: GPL-2.0-only
/* The register model, on values worked out by hand from the ISA's field positions. */
#include "kselftest_harness.h"

#include "model/defects.h"
#include "model/notation.h"

/* PMXE, FCECE, PMCCEXT and C56RUN; PMC1CE, PMCjCE and FC56. */
#define MMCR0_BASE 0x06000300ULL
#define PMC1 0x8000
#define PMCJ 0x4000
#define NO_PMC5_6 0x10
/* sdar_mode 2, and the BHRB off. */
#define MMCRA_IDLE 0x0000082000000000ULL

/* The names of the wrong fields, each with the known defect that accounts for it. */
static const char *wrong_fields(const char *text, u64 mmcr0, u64 mmcr1, u64 mmcra)
{
	static char buffer[256];
	struct text names = { buffer, sizeof(buffer), 0 };
	const struct registers registers = { { MMCR0_BASE | mmcr0, mmcr1, mmcra },
					     GENMASK_ULL(2, 0) };
	const struct pmu *pmu = pmu_find("power10");
	struct wrong_field wrong[MAX_WRONG_FIELDS];
	struct solution solution;
	struct counted counted;
	struct group group;
	int count;

	group_from_text(&group, pmu, text);
	solve(pmu, &group, &solution);
	counted_init(&counted, pmu, &group, &solution);
	count = registers_check(pmu, &counted, &registers, wrong);
	text_clear(&names);
	for (int i = 0; i < count; i++) {
		const struct defect *defect = defect_writing(pmu, &counted, wrong[i].field,
							     wrong[i].got);

		text_add(&names, "%s%s", i ? " " : "",
			 defect ? defect->name : wrong[i].field->name);
	}
	return buffer;
}

TEST(any_valid_assignment_is_accepted)
{
	EXPECT_STREQ("", wrong_fields("r4080", PMC1 | NO_PMC5_6, 0x4000000080000000, MMCRA_IDLE));
	EXPECT_STREQ("", wrong_fields("r4080", PMCJ | NO_PMC5_6, 0x0004000000000080, MMCRA_IDLE));
	EXPECT_STREQ("", wrong_fields("r500fa", PMCJ, 0, MMCRA_IDLE));
	EXPECT_STREQ("", wrong_fields("r500fa", PMC1 | NO_PMC5_6, 0x02000000, MMCRA_IDLE));
}

TEST(a_wrong_field_is_named)
{
	EXPECT_STREQ("unit", wrong_fields("r14080", PMC1 | NO_PMC5_6, 0x80000000, MMCRA_IDLE));
	EXPECT_STREQ("FC56", wrong_fields("r100f8", PMC1, 0xf8000000, MMCRA_IDLE));
	EXPECT_STREQ("radix_scope_qual",
		     wrong_fields("r102f8", PMC1 | NO_PMC5_6, 0xf8000000, MMCRA_IDLE));
}

TEST(a_defect_accounts_for_its_own_value_only)
{
	const char *group = "{r4100fc,r8200fa}";
	const u64 mmcr0 = PMC1 | PMCJ | NO_PMC5_6, bhrb_off = BIT(37);

	EXPECT_STREQ("power-sdar-mode-merged",
		     wrong_fields(group, mmcr0, 0xfcfa0000, bhrb_off | 3ULL << 42));
	EXPECT_STREQ("sdar_mode", wrong_fields(group, mmcr0, 0xfcfa0000, bhrb_off));
	/* A marked member must clear the field, whatever the others would OR into it. */
	EXPECT_STREQ("sdar_mode",
		     wrong_fields("{r101e0,r200fc}", mmcr0, 0xe0fc0000, MMCRA_IDLE | 1));
}

TEST(each_defect_spoils_its_reproducer_and_no_plain_group)
{
	const struct pmu *pmu = pmu_find("power10");
	struct solution solution;
	struct group group;

	for_each_defect(defect, pmu) {
		if (!defect->field)
			continue;
		group_from_text(&group, pmu, defect->reproducer);
		solve(pmu, &group, &solution);
		EXPECT_TRUE(defect->misprograms(pmu, &group, &solution));
		group_from_text(&group, pmu, "{mem-loads,LLC-loads,cycles}");
		solve(pmu, &group, &solution);
		EXPECT_FALSE(defect->misprograms(pmu, &group, &solution));
	}
}

TEST_HARNESS_MAIN
