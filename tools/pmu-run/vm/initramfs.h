/* SPDX-License-Identifier: GPL-2.0-only */
/* Packing a guest's files, in the "newc" format that the kernel unpacks. */
#ifndef PMU_RUN_VM_INITRAMFS_H
#define PMU_RUN_VM_INITRAMFS_H

#include "pmu-run/util.h"

/*
 * Returns a scratch file with pmu-run as init, the programs and the plan (see vm/init.h), the
 * group records unless NULL, whatever the folder holds under rootfs/, and the contents of the
 * folder @kernel_files unless NULL.
 */
FILE *initramfs_create(const char *folder, const struct strings *programs,
		       const struct strings *environment, FILE *groups, const char *kernel_files);

#endif
