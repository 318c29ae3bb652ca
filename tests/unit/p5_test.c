// SPDX-License-Identifier: GPL-2.0-only
/* Model results for the Pentium: its event tables, and CESR. */
#include "kselftest_harness.h"

#include "model/notation.h"
#include "model/x86/p5.h"

#define CESR_RESERVED 0xfc00fc00

/* ~0 for a group that is refused. */
static u32 cesr_of(const struct pmu *pmu, const char *text)
{
	struct solution solution;
	struct group group;

	group_from_text(&group, pmu, text);
	solve(pmu, &group, &solution);
	return solution.verdict.error ? ~0U : p5_encode(&group, &solution);
}

TEST(p5_model_encodes_cesr)
{
	EXPECT_EQ(0x000000d6, cesr_of(&p5_pmu, "{instructions}"));
	EXPECT_EQ(0x00d200d6, cesr_of(&p5_pmu, "{cycles,instructions,branches}"));
	EXPECT_EQ(0x00520096, cesr_of(&p5_pmu, "{r16:u,r12:k}"));
	EXPECT_EQ(0x00d600d2, cesr_of(&p5_pmu, "{r16,cpu/es=0x12,counter=1/}"));
	EXPECT_EQ(0x03d90000, cesr_of(&p5_pmu, "{cpu/write_buffer_stall,cc=4,pc=1,counter=2/}"));
	EXPECT_EQ(0x000000c0, cesr_of(&p5_pmu, "{L1-dcache-loads}"));
	EXPECT_EQ(0x00000000, cesr_of(&p5_pmu, "{tsc,msr/tsc/,dummy}"));
	EXPECT_EQ(0x00000056, cesr_of(&p5_pmu, "{r56,cpu/config=0x12,disabled=1/}"));
	EXPECT_EQ(0x00eb00eb, cesr_of(&p5_mmx_pmu, "{mmx_v_pipe,mmx_u_pipe}"));
}

TEST(p5_model_decodes_cesr)
{
	struct group group;

	ASSERT_TRUE(p5_decode(0x03520096, &group));
	EXPECT_STREQ("{r1096,r2352}", group_text(&group));
	/* A cc of 0 or 4 is off. */
	ASSERT_TRUE(p5_decode(0x01120016, &group));
	EXPECT_EQ(0, group.count);
	for (int bit = 0; bit < 32; bit++)
		EXPECT_EQ(!(CESR_RESERVED & BIT(bit)), p5_decode(BIT(bit), &group));
}

/* Returns how many values of a counter's half are accepted, or -1 if one does not come back. */
static int round_trips(const struct pmu *pmu, int counter)
{
	u32 other = 0xd6 << 16 * !counter;
	struct solution solution;
	struct group group;
	int accepted = 0;

	for (u32 half = 0; half <= P5_CESR_HALF; half++) {
		u32 cesr = half << 16 * counter | other;

		if (!p5_decode(cesr, &group) || group.count != 2)
			continue;
		solve(pmu, &group, &solution);
		if (solution.verdict.error)
			continue;
		if (p5_encode(&group, &solution) != cesr)
			return -1;
		accepted++;
	}
	return accepted;
}

/* Each event comes with six values of cc and two of pc. */
TEST(p5_model_round_trips_every_defined_value)
{
	EXPECT_EQ(38 * 12, round_trips(&p5_pmu, P5_CTR0));
	EXPECT_EQ(38 * 12, round_trips(&p5_pmu, P5_CTR1));
	EXPECT_EQ(56 * 12, round_trips(&p5_mmx_pmu, P5_CTR0));
	EXPECT_EQ(55 * 12, round_trips(&p5_mmx_pmu, P5_CTR1));
}

static int names_of(const struct pmu *pmu, u64 code)
{
	int count = 0;

	for (const struct alias *event = pmu->aliases; event->name; event++)
		count += event->code == code || event->code == (code & P5_ES);
	return count;
}

TEST(p5_model_names_exactly_the_events_that_it_accepts)
{
	const struct pmu *const both[] = { &p5_pmu, &p5_mmx_pmu };

	for (int i = 0; i < 2 * 2 * 64; i++) {
		const struct pmu *pmu = both[i / 128];
		struct group group = { .count = 1, .members = { RAW(P5_ON(i / 64 % 2) | i % 64) } };

		EXPECT_EQ(model_verdict(pmu, &group).opened,
			  names_of(pmu, group.members[0].config));
	}
}

TEST(p5_model_names_are_not_shadowed)
{
	struct group group;

	for (const struct alias *event = p5_mmx_events; event->name; event++) {
		group_from_text(&group, &p5_mmx_pmu, event->name);
		EXPECT_TRUE(member_equal(&(struct member)RAW(event->code), &group.members[0]))
		TH_LOG("%s means another event", event->name);
	}
}

TEST_HARNESS_MAIN
