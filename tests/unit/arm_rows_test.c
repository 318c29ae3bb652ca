// SPDX-License-Identifier: GPL-2.0-only
/* QEMU has six counters. Here the PMUv3 rows meet every other size, on the description. */
#include "kselftest_harness.h"

#include "lib/arm64/rows.h"
#include "model/solver.h"

struct tally {
	struct pmuv3 pmu;
	int claims, wrong;
};

static bool check_claim(const struct claim *claim, void *context)
{
	struct tally *tally = context;
	struct pmu model = pmuv3_pmu;

	/* The description does not know that a trace unit is exclusive. */
	if (claim->verdict.error == EBUSY)
		return true;
	tally->claims++;
	pmuv3_fit(&model, &tally->pmu);
	return verdict_equal(model_verdict(&model, &claim->group), claim->verdict);
}

static void check_row(struct case_list *list, const struct group_case *row, const char *name)
{
	struct tally *tally = list->context;

	if (case_claims(row, row->scope == CPU_WIDE_ONLY, check_claim, tally))
		return;
	printf("# with %d counters this row is wrong: %s\n", tally->pmu.counters, name);
	tally->wrong++;
}

TEST(rows_hold_for_any_number_of_counters)
{
	struct tally tally = { .pmu = { .user_access = true, .threshold_max = 255 } };
	struct case_list list = { "pmuv3 cs_etm", check_row, &tally };

	for (int counters = 2; counters <= PMUV3_MAX_COUNTERS; counters++) {
		for (int kind = 0; kind < 4; kind++) {
			tally.pmu.counters = counters;
			tally.pmu.chains = kind & 1;
			tally.pmu.avoids_cycle_counter = kind & 2;
			pmuv3_rows(&list, &tally.pmu);
			cs_etm_rows(&list, &tally.pmu);
		}
	}
	EXPECT_EQ(0, tally.wrong);
	EXPECT_LT(1000, tally.claims);
}

TEST_HARNESS_MAIN
