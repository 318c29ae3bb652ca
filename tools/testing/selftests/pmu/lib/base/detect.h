/* SPDX-License-Identifier: GPL-2.0-only */
/* This is the interface between platform() and the code that recognises each architecture. */
#ifndef PMU_LIB_BASE_DETECT_H
#define PMU_LIB_BASE_DETECT_H

#include "lib/base/platform.h"

/* Each of these fills in @platform for a machine of its architecture. */
void detect_power(struct platform *platform);
void detect_x86(struct platform *platform);
void detect_arm64(struct platform *platform);
void detect_riscv(struct platform *platform);

/* Records that the machine has @pmu. The core PMU must be added first. */
void platform_add(struct platform *platform, const struct pmu *pmu, bool is_core);

/* This is Arm's .settle. It needs the rest of the harness, so it is in lib/arm64/probe.c. */
void pmuv3_settle(void);

#endif
