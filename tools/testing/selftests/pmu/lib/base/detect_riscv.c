// SPDX-License-Identifier: GPL-2.0-only
/* This file recognises RISC-V's SBI PMU. */
#include <stdio.h>
#include <string.h>

#include "lib/base/detect.h"
#include "model/riscv/sbi.h"

void detect_riscv(struct platform *platform)
{
	char model[64];

	read_line("/sys/firmware/devicetree/base/model", model, sizeof(model));
	if (strstr(model, "qemu")) {
		platform->no_second_copy =
			"QEMU's RISC-V counts an event on only one counter at a time";
		platform->no_user_samples =
			"QEMU's RISC-V loses overflows of an event with exclude_kernel";
	}
	/* The legacy driver, which has only two fixed counters, has no such field. */
	platform->has_core_driver = has_device("cpu/format/firmware");
	if (platform->has_core_driver)
		platform_add(platform, &sbi_pmu, true);
	snprintf(platform->description, sizeof(platform->description),
		 "this machine is RISC-V, with %s SBI PMU",
		 platform->has_core_driver ? "an" : "no");
}
