/* SPDX-License-Identifier: GPL-2.0-only */
/* The kernel's short type names and bit helpers, for user space. */
#ifndef PMU_MODEL_TYPES_H
#define PMU_MODEL_TYPES_H

#include <stdbool.h>
#include <stddef.h>

typedef unsigned char u8;
typedef unsigned int u32;
typedef unsigned long long u64;

#ifndef ARRAY_SIZE
#define ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))
#endif

#define __printf(a, b) __attribute__((format(printf, a, b)))

/* For a macro that stands for several items of a list. */
#define PARAMS(...) __VA_ARGS__

#define BIT(n) (1ULL << (n))
#define GENMASK_ULL(high, low) ((~0ULL >> (63 - (high))) & (~0ULL << (low)))

#define lowest_bit(mask) __builtin_ctzll(mask)
#define count_bits(mask) __builtin_popcountll(mask)

/* The value of the field that @mask covers, and a value moved into that field. */
#define FIELD_GET(mask, word) (((word) & (mask)) >> lowest_bit(mask))
#define FIELD_PREP(mask, value) (((u64)(value) << lowest_bit(mask)) & (mask))

static inline u64 field_replace(u64 word, u64 mask, u64 value)
{
	return (word & ~mask) | FIELD_PREP(mask, value);
}

/* The first set bit of @mask at or above @from, or 64. */
static inline int next_bit(u64 mask, int from)
{
	return from < 64 && mask >> from ? from + lowest_bit(mask >> from) : 64;
}

#define for_each_bit(bit, mask) \
	for (int bit = next_bit(mask, 0); (bit) < 64; (bit) = next_bit(mask, (bit) + 1))

/* FIELD_GET() and FIELD_PREP() for a field that may be in several pieces, as AMD's event select is. */
static inline u64 field_gather(u64 mask, u64 word)
{
	u64 value = 0;

	for_each_bit(bit, mask & word)
		value |= BIT(count_bits(mask & (BIT(bit) - 1)));
	return value;
}

static inline u64 field_spread(u64 mask, u64 value)
{
	u64 word = 0;

	for (; mask; mask &= mask - 1, value >>= 1)
		word |= value & 1 ? mask & -mask : 0;
	return word;
}

#endif
