/* SPDX-License-Identifier: GPL-2.0-only */
/* Getting a kernel image for a guest. Each function dies unless it can return a sound one. */
#ifndef PMU_RUNNER_KERNEL_H
#define PMU_RUNNER_KERNEL_H

#include "runner/machines.h"

const char *kernel_from_image(const struct machine *machine, const char *path);
const char *kernel_from_tree(const struct machine *machine, const char *tree);

/* The one that the options ask for, or else the machine's own. */
const char *kernel_for(const struct machine *machine);

#endif
