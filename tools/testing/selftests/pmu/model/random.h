/* SPDX-License-Identifier: GPL-2.0-only */
/* Seeded random numbers (SplitMix64), the same on every architecture and C library. */
#ifndef PMU_MODEL_RANDOM_H
#define PMU_MODEL_RANDOM_H

#include "model/types.h"

struct random {
	u64 state;
};

static inline u64 random_next(struct random *random)
{
	u64 bits = random->state += 0x9e3779b97f4a7c15ULL;

	bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9ULL;
	bits = (bits ^ bits >> 27) * 0x94d049bb133111ebULL;
	return bits ^ bits >> 31;
}

/* The numbers for item @index of a seed's sequence, so that any item can be made on its own. */
static inline struct random random_for(u64 seed, u64 index)
{
	struct random random = { seed };

	random.state = random_next(&random) ^ index;
	random.state = random_next(&random);
	return random;
}

static inline int random_below(struct random *random, int limit)
{
	return (int)((random_next(random) >> 32) * limit >> 32);
}

/* One of the set bits of @mask. */
static inline u64 random_bit(struct random *random, u64 mask)
{
	for (int skip = random_below(random, count_bits(mask)); skip; skip--)
		mask &= mask - 1;
	return mask & -mask;
}

#endif
