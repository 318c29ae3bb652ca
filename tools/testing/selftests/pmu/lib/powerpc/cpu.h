/* SPDX-License-Identifier: GPL-2.0-only */
/* Identifying a POWER processor, in a form that compiles on any architecture. */
#ifndef PMU_LIB_POWERPC_CPU_H
#define PMU_LIB_POWERPC_CPU_H

#include <sys/auxv.h>

#ifndef PPC_FEATURE2_ARCH_2_07
#define PPC_FEATURE2_ARCH_2_07 0x80000000
#endif
#ifndef PPC_FEATURE2_ARCH_3_00
#define PPC_FEATURE2_ARCH_3_00 0x00800000
#endif
#ifndef PPC_FEATURE2_ARCH_3_1
#define PPC_FEATURE2_ARCH_3_1 0x00040000
#endif

/* The processor version register, or 0 on another architecture. */
static inline unsigned int power_pvr(void)
{
	unsigned long value = 0;

#ifdef __powerpc__
	/* Privileged, but the kernel emulates it for user space. */
	asm volatile("mfpvr %0" : "=r"(value));
#endif
	return value;
}

#endif
