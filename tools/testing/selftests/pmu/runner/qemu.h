/* SPDX-License-Identifier: GPL-2.0-only */
/* The QEMU command for a machine. */
#ifndef PMU_RUNNER_QEMU_H
#define PMU_RUNNER_QEMU_H

#include "runner/machines.h"
#include "runner/util.h"

/* Dies, naming what to install, unless there is a QEMU with this machine's CPU. */
void qemu_check(const struct machine *machine);

/* The console is QEMU's standard output. It must inherit the two descriptors. */
void qemu_command(struct strings *argv, const struct machine *machine, const char *kernel,
		  int initramfs_fd, int results_fd);

#endif
