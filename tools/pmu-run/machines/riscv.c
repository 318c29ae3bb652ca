// SPDX-License-Identifier: GPL-2.0-only
/* The emulated RISC-V machine is QEMU's virt board, whose firmware hands out the counters. */
#include <string.h>

#include "model/riscv/sbi.h"
#include "pmu-run/machines/machines.h"
#include "tools/lib/strings.h"

/* An Image starts with a header; see the kernel's Documentation/arch/riscv/boot-image-header.rst. */
#define HEADER_SIZE 64
#define HEADER_MAGIC 56

static const char *image_error(const u8 *image, size_t size)
{
	if (size < HEADER_SIZE || memcmp(image + HEADER_MAGIC, "RSC\x05", 4) != 0)
		return "it has no RISC-V boot header; use arch/riscv/boot/Image, uncompressed";
	return NULL;
}

static const struct arch riscv64 = {
	.name = "riscv64",
	.has_stock_kernel = true,
	.gdb_name = "riscv:rv64",
	.sources = WORDS("arch/riscv/*"),
	.image_error = image_error,
	.qemu = "qemu-system-riscv64",
	.newer_qemu = "qemu-riscv",
	.qemu_variable = "QEMU_RISCV64",
	/* QEMU counts instructions only with -icount. The board has one UART. */
	.qemu_options = WORDS("-M", "virt", "-icount", "shift=0,sleep=off", "-serial",
			      "chardev:console", "-device", "pci-serial,chardev=results"),
	.megabytes = 512,
	.command_line = "console=ttyS0",
	.channel = "/dev/ttyS1",
};

const struct machine riscv_machines[] = {
	/*
	 * With the extension Sscofpmf, counters interrupt as they overflow. With -icount, QEMU 7.2 lets a
	 * CPU that waits for another starve it.
	 */
	{ .name = "riscv64",
	  .cpu = "rv64,sscofpmf=true",
	  .pmu = &sbi_pmu,
	  .arch = &riscv64,
	  .dirs = "generic_tests riscv_tests",
	  .is_fallback = true,
	  .qemu_version = 10,
	  .sources = WORDS("drivers/perf/riscv_pmu*", "include/linux/perf/riscv_pmu.h") },
	{},
};
