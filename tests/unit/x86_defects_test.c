// SPDX-License-Identifier: GPL-2.0-only
/* The known x86 defects excuse no more than they must. */
#include "kselftest_harness.h"

#include "model/notation.h"
#include "model/x86/defects.h"
#include "model/x86/x86.h"

static bool excused(const char *text, bool cpu_wide, int opened, int error)
{
	struct group group;

	group_from_text(&group, &p6_pmu, text);
	group.cpu_wide = cpu_wide;
	return defect_explaining(&p6_pmu, &group, (struct verdict){ opened, error });
}

TEST(x86_enomem_is_excused_for_a_sound_call_stack_event_only)
{
	EXPECT_TRUE(excused("{cycles/branch_type=stack/}", false, 0, ENOMEM));
	EXPECT_TRUE(excused("{rc0,cycles/branch_type=stack/}", false, 1, ENOMEM));
	EXPECT_TRUE(excused("{cycles/branch_type=stack/}", true, 0, ENOMEM));
	EXPECT_TRUE(excused("{rc0,cycles/branch_type=stack,pinned=1/}", false, 1, ENOMEM));
	EXPECT_FALSE(excused("{cycles/branch_type=stack/}", false, 0, EINVAL));
	EXPECT_FALSE(excused("{cycles/branch_type=any/}", false, 0, ENOMEM));
	EXPECT_FALSE(excused("{rc0,rc0,cycles/branch_type=stack/}", false, 2, ENOMEM));
}

TEST(a_fix_may_refuse_only_the_call_stack_event)
{
	struct group group;

	group_from_text(&group, &p6_pmu, "{cycles/branch_type=any/,cycles/branch_type=stack/}");
	EXPECT_FALSE(x86_call_stack_enomem.may_refuse(&p6_pmu, &group, 0));
	EXPECT_TRUE(x86_call_stack_enomem.may_refuse(&p6_pmu, &group, 1));
}

TEST(x86_enomem_is_predicted)
{
	struct verdict verdict;
	struct group group;

	group_from_text(&group, &p6_pmu, x86_call_stack_enomem.reproducer);
	EXPECT_TRUE(defect_predict(&p6_pmu, &group, &verdict) == &x86_call_stack_enomem);
	EXPECT_EQ(ENOMEM, verdict.error);
}

TEST(fam15h_defect_excuses_no_seventh_event)
{
	struct group group;

	group_from_text(&group, NULL, "{r8f,r8f,r8f,r8f,r8f,r8f,r8f}");
	EXPECT_TRUE(fam15h_restrictions_lost.triggers(NULL, &group, 5));
	EXPECT_FALSE(fam15h_restrictions_lost.triggers(NULL, &group, 6));
}

TEST_HARNESS_MAIN
