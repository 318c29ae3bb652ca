// SPDX-License-Identifier: GPL-2.0-only
/* The arithmetic of the timing helper. */
#include "kselftest_harness.h"

#include "lib/x86/tsc.h"
#include "model/random.h"

TEST(tsc_converts_cycles_to_ns)
{
	EXPECT_EQ(0, tsc_to_ns(0, 60000000));
	EXPECT_EQ(16, tsc_to_ns(1, 60000000));
	EXPECT_EQ(1000000000, tsc_to_ns(2445410000, 2445410000));
	/* A year at 5 GHz: cycles * 10^9 overflows after four seconds. */
	EXPECT_EQ(31536000000000000, tsc_to_ns(157680000000000000, 5000000000));
	EXPECT_EQ(~0ULL / 4, tsc_to_ns(~0ULL, 4000000000));
	EXPECT_EQ(~0ULL, tsc_to_ns(~0ULL, 60000000));
}

TEST(tsc_conversion_matches_128_bit_arithmetic)
{
	struct random random = random_for(1, 0);

	for (int i = 0; i < 100000; i++) {
		u64 cycles = random_next(&random) >> i % 64;
		u64 hz = 1 + (random_next(&random) >> (11 + i % 53));
		unsigned __int128 exact = (unsigned __int128)cycles * NS_PER_SECOND / hz;

		ASSERT_EQ(exact >> 64 ? ~0ULL : (u64)exact, tsc_to_ns(cycles, hz));
	}
}

TEST(tsc_elapsed_takes_off_the_overhead)
{
	const struct tsc_timer timer = { .overhead = 30 };

	EXPECT_EQ(70, tsc_elapsed(&timer, 1000, 1100));
	EXPECT_EQ(0, tsc_elapsed(&timer, 1000, 1020));
	EXPECT_EQ(70, tsc_elapsed(&timer, ~0ULL - 49, 50));
}

TEST_HARNESS_MAIN
