// SPDX-License-Identifier: GPL-2.0-only
/* This file recognises RISC-V's SBI PMU. */
#include <stdio.h>

#include "lib/base/detect.h"
#include "model/riscv/sbi.h"

void detect_riscv(struct platform *platform)
{
	/* The legacy driver, which has only two fixed counters, has no such field. */
	platform->has_core_driver = has_device("cpu/format/firmware");
	if (platform->has_core_driver)
		platform_add(platform, &sbi_pmu, true);
	snprintf(platform->description, sizeof(platform->description),
		 "this machine is RISC-V, with %s SBI PMU",
		 platform->has_core_driver ? "an" : "no");
}
