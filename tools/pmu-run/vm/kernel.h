/* SPDX-License-Identifier: GPL-2.0-only */
/* Getting a kernel image for a guest. Each function dies unless it can return a sound one. */
#ifndef PMU_RUN_VM_KERNEL_H
#define PMU_RUN_VM_KERNEL_H

#include "model/text.h"
#include "pmu-run/machines.h"

/* Except this one: NULL, or why the file is no kernel for this machine. */
const char *kernel_unfit(const struct machine *machine, const char *path, struct text *why);

/* Copies the files of --config, since a pipe can be read only once. Call it before any build. */
void kernel_read_fragments(void);

/* The one that the options ask for, or else the machine's own. */
const char *kernel_for(const struct machine *machine);

/* Whether that one has to be built. */
bool kernel_is_built(const struct machine *machine);

/* That one as @new, and as @old the one of --compare. */
void kernels_to_compare(const struct machine *machine, const char **old, const char **new);

/* Runs build-kernel.sh, with @more options. NULL if the tree does not build. */
const char *kernel_build(const struct machine *machine, const char *tree, const char *const *more);

/* What the scripts that build take as MIRROR_PROGRAM. */
const char *kernel_mirror_program(void);

#endif
