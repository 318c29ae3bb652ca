/* SPDX-License-Identifier: GPL-2.0-only */
#include "lib/powerpc/readback.h"
#include "model/powerpc/power.h"

/* Their programs do not look at .known, and MMCR2 can be read for some groups only. */
static inline bool registers_without_mmcr2(const struct group *group, struct registers *registers)
{
	bool read = registers_of(group, registers);

	registers->values[MMCR2] = 0;
	registers->known &= ~BIT(MMCR2);
	return read;
}

#define registers_of registers_without_mmcr2
