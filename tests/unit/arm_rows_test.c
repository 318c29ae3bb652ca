// SPDX-License-Identifier: GPL-2.0-only
/* QEMU has six counters. Here the PMUv3 rows meet every other size, on a model of the counters. */
#include "kselftest_harness.h"

#include "lib/arm64/rows.h"

struct tally {
	struct pmuv3 pmu;
	int claims, wrong;
};

/* Members take the lowest free counter, or even pair, in turn. Returns how many find one. */
static int members_placed(const struct pmuv3 *pmu, const struct group *group)
{
	bool cycle_counter_free = !pmu->avoids_cycle_counter;
	u64 used = 0;

	for (int i = 0; i < group->count; i++) {
		const struct member *member = &group->members[i];
		bool cycles = member->source == SOURCE_HARDWARE ||
			      member->config == PMUV3_CPU_CYCLES;
		int width = pmu->chains && member->config1 & PMUV3_LONG ? 2 : 1, at = 0;

		if (!member_is_core(member))
			continue;
		if (cycles && cycle_counter_free && !(member->config1 & PMUV3_THRESHOLD)) {
			cycle_counter_free = false;
			continue;
		}
		while (used & GENMASK_ULL(at + width - 1, at))
			at += width;
		if (at + width > pmu->counters ||
		    (width == 2 && member->config1 & PMUV3_USER_ACCESS))
			return i;
		used |= GENMASK_ULL(at + width - 1, at);
	}
	return group->count;
}

static bool check_claim(const struct claim *claim, void *context)
{
	struct tally *tally = context;

	/* These refusals are not for want of a counter. */
	if (claim->verdict.error == EBUSY || (claim->verdict.error && claim->group.count == 1))
		return true;
	tally->claims++;
	return members_placed(&tally->pmu, &claim->group) == claim->verdict.opened;
}

static void check_row(struct case_list *list, const struct group_case *row, const char *name)
{
	struct tally *tally = list->context;

	if (case_claims(row, false, check_claim, tally))
		return;
	printf("# with %d counters this row is wrong: %s\n", tally->pmu.counters, name);
	tally->wrong++;
}

TEST(rows_hold_for_any_number_of_counters)
{
	struct tally tally = { .pmu = { .user_access = true, .threshold_max = 255 } };
	struct case_list list = { "pmuv3 cs_etm", check_row, &tally };

	/* The longest row has a trace event, cycles, and one event too many. */
	for (int counters = 2; counters <= PMUV3_MAX_COUNTERS && counters + 3 <= CASE_MAX_MEMBERS;
	     counters++) {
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
