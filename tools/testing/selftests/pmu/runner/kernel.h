/* SPDX-License-Identifier: GPL-2.0-only */
/* Getting a kernel image for a guest. Each function dies unless it can return a sound one. */
#ifndef PMU_RUNNER_KERNEL_H
#define PMU_RUNNER_KERNEL_H

#include "model/text.h"
#include "runner/machines.h"

/* Except this one: NULL, or why the file is no kernel for this machine. */
const char *kernel_unfit(const struct machine *machine, const char *path, struct text *why);

const char *kernel_from_image(const struct machine *machine, const char *path);
const char *kernel_from_tree(const struct machine *machine, const char *tree);

/* The one that the options ask for, or else the machine's own. */
const char *kernel_for(const struct machine *machine);

#endif
