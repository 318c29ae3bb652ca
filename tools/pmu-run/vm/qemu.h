/* SPDX-License-Identifier: GPL-2.0-only */
/* The QEMU command for a machine. */
#ifndef PMU_RUN_VM_QEMU_H
#define PMU_RUN_VM_QEMU_H

#include "model/text.h"
#include "pmu-run/machines.h"
#include "pmu-run/util.h"

/* NULL if there is a QEMU with this machine's CPU, or else what to install. */
const char *qemu_missing(const struct machine *machine, struct text *why);

/* The console is QEMU's standard output. It must inherit the file and the descriptor. */
void qemu_command(struct strings *argv, const struct machine *machine, const char *kernel,
		  FILE *initramfs, int results_fd);

/* The major number, or 0 if QEMU does not say. */
int qemu_version(const struct arch *arch);

#endif
