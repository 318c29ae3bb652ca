// SPDX-License-Identifier: GPL-2.0-only
/* The emulated Arm machines are QEMU's virt board, with and without 64-bit event counters. */
#include <string.h>

#include "model/arm64/pmuv3.h"
#include "pmu-run/machines/machines.h"
#include "tools/lib/strings.h"

/* An Image starts with a header; see the kernel's Documentation/arch/arm64/booting.rst. */
#define HEADER_SIZE 64
#define HEADER_FLAGS 24
#define HEADER_MAGIC 56
#define FLAG_BIG_ENDIAN 1

static const char *image_error(const u8 *image, size_t size)
{
	if (size < HEADER_SIZE || memcmp(image + HEADER_MAGIC, "ARM\x64", 4) != 0)
		return "it has no arm64 boot header; use arch/arm64/boot/Image, uncompressed";
	if (image[HEADER_FLAGS] & FLAG_BIG_ENDIAN)
		return "it is big-endian, and the test programs are not";
	return NULL;
}

static const struct arch aarch64 = {
	.name = "aarch64",
	.has_stock_kernel = true,
	.gdb_name = "aarch64",
	.sources = WORDS("arch/arm64/*", "drivers/perf/*", "drivers/hwtracing/*",
			 "include/linux/coresight*"),
	.image_error = image_error,
	.modules_script = "arm64-modules.sh",
	.qemu = "qemu-system-aarch64",
	.qemu_variable = "QEMU_AARCH64",
	/*
	 * QEMU counts instructions only with -icount. The board has one UART, and Debian's 6.1 has
	 * virtio only in modules, so results leave through a serial card.
	 */
	.qemu_options = WORDS("-M", "virt", "-icount", "shift=0,sleep=off", "-serial",
			      "chardev:console", "-device", "pci-serial,chardev=results"),
	.megabytes = 512,
	.command_line = "console=ttyAMA0",
	.channel = "/dev/ttyS0",
};

#define ARM64_MACHINE(machine, model)                                            \
	.name = (machine), .cpu = (model), .pmu = &pmuv3_pmu, .arch = &aarch64,  \
	.dirs = "generic_tests arm64_tests sweep_tests",                         \
	.sources = WORDS("drivers/perf/arm_pmu*", "include/linux/perf/arm_pmu*", \
			 "*/asm/arm_pmuv3.h")

const struct machine arm64_machines[] = {
	{ ARM64_MACHINE("arm64-a57", "cortex-a57") },
	/* The features that are turned off are slow to emulate, and do not affect the PMU. */
	{ ARM64_MACHINE("arm64-max", "max,pauth=off,sve=off,sme=off"), .is_fallback = true },
	{},
};
