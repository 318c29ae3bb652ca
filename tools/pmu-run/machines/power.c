// SPDX-License-Identifier: GPL-2.0-only
/*
 * The emulated POWER machines are pseries, which runs under a hypervisor as an LPAR does, and
 * PowerNV, which has none. devices/README.md explains the PMUs that they have beside the core's.
 */
#include <elf.h>
#include <string.h>

#include "model/powerpc/power.h"
#include "pmu-run/guest/layout.h"
#include "pmu-run/machines/machines.h"
#include "tools/lib/strings.h"

#define PPC64_KERNEL_BASE 0xc000000000000000ULL

/* A zImage starts at a low address, as a program does, but has a section of this name. */
#define ZIMAGE_SECTION ".kernel:vmlinux"

static const char *image_error(const u8 *image, size_t size)
{
	Elf64_Ehdr header;
	Elf64_Phdr segment;

	if (size < sizeof(header) || memcmp(image, ELFMAG, SELFMAG) != 0)
		return "it is not an ELF file; use vmlinux or zImage, uncompressed";
	memcpy(&header, image, sizeof(header));
	if (image[EI_DATA] != ELFDATA2LSB || header.e_machine != EM_PPC64)
		return "it is built for another architecture or byte order";
	for (size_t i = 0; i < header.e_phnum; i++) {
		if (header.e_phoff > size || (i + 1) * sizeof(segment) > size - header.e_phoff)
			return "it is truncated";
		memcpy(&segment, image + header.e_phoff + i * sizeof(segment), sizeof(segment));
		if (segment.p_offset > size || segment.p_filesz > size - segment.p_offset)
			return "it is truncated";
		/* No kernel has thread-local storage. */
		if (segment.p_type == PT_TLS)
			return "it is a program, not a kernel";
	}
	if (header.e_entry < PPC64_KERNEL_BASE &&
	    !memmem(image, size, ZIMAGE_SECTION, strlen(ZIMAGE_SECTION)))
		return "it is a program, not a kernel";
	return NULL;
}

#define PPC64LE                                                                           \
	.name = "ppc64le", .has_stock_kernel = true, .image_error = image_error,          \
	.qemu = "qemu-system-ppc64", .newer_qemu = "qemu", .qemu_variable = "QEMU_PPC64", \
	.gdb_name = "powerpc:common64", .command_line = "console=hvc0",                   \
	.sources = WORDS("arch/powerpc/*")

/*
 * x-vof selects a minimal firmware, which boots at once. The cap- settings turn off what QEMU cannot
 * provide without KVM.
 */
#define PSERIES                                                                                               \
	PPC64LE,                                                                                              \
		.megabytes = 1024, .channel = "/dev/hvc1",                                                    \
		.qemu_options = WORDS(                                                                        \
			"-M",                                                                                 \
			"pseries,x-vof=on,cap-cfpc=broken,cap-sbbc=broken,cap-ibs=broken,cap-ccf-assist=off", \
			"-serial", "chardev:console", "-device",                                              \
			"spapr-vty,chardev=results,reg=0x71000010")

static const struct arch pseries = { PSERIES };

static const struct arch powervm = {
	PSERIES,
	.kernel_name = "ppc64le-lpar",
	.modules_script = "lpar-module.sh",
	.no_modules = "it lacks the shim of the hypervisor, which --kernel-tree builds in",
	.threads = 8,
	.stand_ins =
		"a shim answers the hypercalls of hv_24x7 and hv_gpci, and sets any counters in the VPA",
};

static const struct arch powernv = {
	PPC64LE,
	/*
	 * Without a BMC, nothing would end QEMU after a panic. The firmware keeps the nest's IMC units
	 * only if their microcode has written to its control block, which the loader does in its place.
	 */
	.qemu_options = WORDS("-M", "powernv10", "-serial", "chardev:console", "-device",
			      "ipmi-bmc-sim,id=bmc", "-device", "isa-ipmi-bt,bmc=bmc,irq=10",
			      "-device", "loader,addr=0x300ffd9bfc00,data=1,data-len=8,data-be=on"),
	.nodes = "imc/imc.dtsi",
	.stand_ins = "the IMC units are made up, and their counters are plain RAM",
	.megabytes = 2048,
	.initramfs_megabytes = 128,
	/* Its firmware drives only one serial port, and Linux cannot reach another. */
	.channel = CHANNEL_CONSOLE,
};

#define CORE_DIRS "event_code_tests imported_tests schedule_tests generic_tests sweep_tests"

#define POWER_MACHINE(machine, generation, platform, more_dirs)                               \
	.name = (machine), .pmu = &generation##_pmu, .cpu = #generation, .arch = &(platform), \
	.dirs = CORE_DIRS " " more_dirs

/*
 * A change to the code that the generations share may affect just one, so it is reviewed on each.
 */
#define DRIVER(own) \
	WORDS(own, "*/perf/core-book3s.c", "*/perf/isa207-common.*", "*/asm/perf_event_server.h")

const struct machine power_machines[] = {
	{ POWER_MACHINE("power8", power8, pseries, ""), .sources = DRIVER("*/perf/power8-*") },
	{ POWER_MACHINE("power9", power9, pseries, ""), .sources = DRIVER("*/perf/power9-*") },
	{ POWER_MACHINE("power10", power10, pseries, ""), .sources = DRIVER("*/perf/power10-*"),
	  .is_fallback = true },
	{ POWER_MACHINE("power11", power11, pseries, ""), .qemu_version = 10 },
	{ POWER_MACHINE("power10-lpar", power10, powervm, "lpar_tests"), .qemu_version = 10,
	  .devices = "hv_24x7 hv_gpci vpa_pmu@6.13 vpa_dtl@6.18",
	  .sources = WORDS("*/perf/hv-*", "*/perf/req-gen/*", "*/perf/vpa-*") },
	{ POWER_MACHINE("powernv10", power10, powernv, "powernv_tests"), .qemu_version = 10,
	  .devices = "nest_mcs0_imc core_imc thread_imc trace_imc",
	  .sources = WORDS("arch/powerpc/platforms/powernv/*", "*/imc-pmu.[ch]") },
	{},
};
