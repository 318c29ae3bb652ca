/* SPDX-License-Identifier: GPL-2.0-only */
/* Reading the control registers at any moment, which takes root and the kernel's help. */
#ifndef PMU_LIB_POWERPC_REGISTER_FILES_H
#define PMU_LIB_POWERPC_REGISTER_FILES_H

#include "model/registers.h"

/* Each is NULL, or why the registers cannot be read that way. */
struct register_files {
	const char *no_sysfs; /* all but MMCR2 are there with CONFIG_PMU_SYSFS */
	const char *no_sysrq; /* it shows them all, but slowly, and in the kernel's log */
};

const struct register_files *register_files_setup(const struct pmu *pmu);

/* The registers that the PMU has, and that QEMU does not lack, as a set. */
u32 registers_present(void);

/* From sysfs if it can, else by sysrq. With neither way, .known is 0. */
void registers_read(struct registers *registers);

/* The same, but sysrq comes first, since it has MMCR2. */
void registers_read_all(struct registers *registers);

#endif
