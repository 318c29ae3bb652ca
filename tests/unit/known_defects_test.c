// SPDX-License-Identifier: GPL-2.0-only
/* Which releases must have a fix, what a driver's bug excuses, and what we keep from a driver. */
#include <stdlib.h>

#include "kselftest_harness.h"

#include "lib/base/event_sources.h"
#include "lib/base/fixes.h"
#include "lib/base/settings.h"
#include "model/notation/names.h"
#include "model/release.h"

#define FIXED_IN "7.2 6.1.191 6.12.96"

#define OF(device) MEMBER(source_of_device(device), 1)
#define GROUP(count, ...) (&(struct group){ count, true, { __VA_ARGS__ } })

TEST(a_fix_is_due_from_its_release_on_in_each_series)
{
	EXPECT_FALSE(release_has_fix("6.12.95+deb12-powerpc64le", FIXED_IN));
	EXPECT_TRUE(release_has_fix("6.12.96", FIXED_IN));
	EXPECT_TRUE(release_has_fix("6.12.100-1.el10", FIXED_IN));
	EXPECT_FALSE(release_has_fix("6.1.170-3 (2026-05-08)", FIXED_IN));
	EXPECT_TRUE(release_has_fix("6.1.191", FIXED_IN));
	EXPECT_TRUE(release_has_fix("7.2.0", FIXED_IN));
	EXPECT_TRUE(release_has_fix("7.3.0-rc1", FIXED_IN));
	EXPECT_TRUE(release_has_fix("7.2.0-arch1-1", FIXED_IN));
}

TEST(a_series_that_is_not_listed_and_a_candidate_may_lack_it)
{
	EXPECT_FALSE(release_has_fix("5.14.0-570.el9.ppc64le", FIXED_IN));
	EXPECT_FALSE(release_has_fix("6.13.200", FIXED_IN));
	EXPECT_FALSE(release_has_fix("7.2.0-rc3", FIXED_IN));
	EXPECT_FALSE(release_has_fix("7.2~rc3-1~exp1", FIXED_IN));
	EXPECT_FALSE(release_has_fix("7.2.0-0.rc5.fc46", FIXED_IN));
}

TEST(a_driver_without_a_group_check_excuses_only_its_own_large_groups)
{
	const struct group *large = GROUP(2, OF("amd_iommu_0"), OF("amd_iommu_0"));

	EXPECT_TRUE(known_bug_explaining(large, NEVER_RUNS) ==
		    defect_find("iommu-group-too-large"));
	EXPECT_EQ(NULL, known_bug_explaining(large, OPENS_TOO_MUCH));
	EXPECT_EQ(NULL, known_bug_explaining(GROUP(1, OF("amd_iommu_0")), NEVER_RUNS));
	EXPECT_EQ(NULL, known_bug_explaining(GROUP(2, OF("uncore_imc_0"), OF("uncore_imc_0")),
					     NEVER_RUNS));
}

TEST(an_old_drivers_bug_excuses_only_what_it_does)
{
	const struct group *two = GROUP(2, OF("amd_l3"), OF("amd_l3"));

	setenv(ENV_LINUX_RELEASE, "5.14.0", 1);
	EXPECT_NE(NULL, known_bug_explaining(two, OPENS_TOO_MUCH));
	EXPECT_EQ(NULL, known_bug_explaining(two, REFUSES_TOO_MUCH));
	EXPECT_EQ(NULL, known_bug_explaining(GROUP(2, OF("amd_l3"), OF("amd_df")), OPENS_TOO_MUCH));
	setenv(ENV_LINUX_RELEASE, "6.12.110", 1);
	EXPECT_EQ(NULL, known_bug_explaining(two, OPENS_TOO_MUCH));
}

TEST(calls_that_crash_a_driver_are_forbidden)
{
	const struct member dummy = SOFTWARE(PERF_COUNT_SW_DUMMY), cycles = HARDWARE(0);
	const struct member sampler = SOFTWARE(PERF_COUNT_SW_CPU_CLOCK, .period = 1000);

	EXPECT_NE(NULL, group_forbidden(GROUP(1, OF("vpa_dtl"))));
	EXPECT_NE(NULL, group_forbidden(GROUP(1, OF("CCI_400_r1"))));
	EXPECT_NE(NULL, group_forbidden(GROUP(3, dummy, cycles, OF("arm_cmn_0"))));
	EXPECT_EQ(NULL, group_forbidden(GROUP(3, dummy, OF("arm_cmn_0"), OF("arm_cmn_0"))));
	EXPECT_NE(NULL, group_forbidden(GROUP(2, sampler, OF("vpa_pmu"))));
	EXPECT_EQ(NULL, group_forbidden(GROUP(2, dummy, OF("vpa_pmu"))));
}

TEST(in_our_own_guests_they_are_allowed)
{
	setenv(ENV_GUEST, "1", 1);
	EXPECT_EQ(NULL, group_forbidden(GROUP(1, OF("vpa_dtl"))));
}

TEST_HARNESS_MAIN
