/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The Pentium (P5) and the Pentium MMX. Linux has no driver for them, so every verdict is a model
 * result, and the format of an event code is ours: one half of CESR, and a choice of counter.
 */
#ifndef PMU_MODEL_X86_P5_H
#define PMU_MODEL_X86_P5_H

#include "model/solver.h"

#define P5_ES GENMASK_ULL(5, 0)
#define P5_CC GENMASK_ULL(8, 6)
#define P5_PC BIT(9)
#define P5_CESR_HALF (P5_ES | P5_CC | P5_PC)
#define P5_COUNTER GENMASK_ULL(13, 12) /* 0 for either of CTR0 and CTR1, else 1 + enum p5_counter */

/* The bits of CC. With neither set of rings, a code leaves them to the modifiers u and k. */
#define P5_RINGS_0_TO_2 BIT(6)
#define P5_RING_3 BIT(7)
#define P5_RINGS (P5_RINGS_0_TO_2 | P5_RING_3)
#define P5_CLOCKS BIT(8)

enum p5_counter {
	P5_CTR0,
	P5_CTR1,
	P5_TSC
};

#define P5_ON(counter) FIELD_PREP(P5_COUNTER, (counter) + 1)

extern const struct pmu p5_pmu, p5_mmx_pmu;
extern const struct alias p5_events[], p5_mmx_events[];

/* The value of CESR that counts an accepted group. */
u32 p5_encode(const struct group *group, const struct solution *solution);

/* The events that @cesr counts, each tied to its counter. False if it has a reserved bit. */
bool p5_decode(u32 cesr, struct group *group);

void p5_describe_setup(struct text *text, const struct group *group,
		       const struct solution *solution);

#endif
