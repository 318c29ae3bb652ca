/* SPDX-License-Identifier: GPL-2.0-only */
/* Reading a flattened device tree. The only user of libfdt. */
#ifndef PMU_CORESIGHT_CHECK_DTB_FILE_H
#define PMU_CORESIGHT_CHECK_DTB_FILE_H

#include "coresight-check/device_tree.h"

/* The most that an arm64 kernel boots with. */
#define DTB_MAX_MIB 2

/* NULL, or why this build can read no device tree. */
extern const char *const dtb_unsupported;

/* Both leave the tree empty and say why in @error if they return false. */
bool dtb_read(struct device_tree *tree, const char *path, struct text *error);
bool dtb_parse(struct device_tree *tree, const void *bytes, size_t size, struct text *error);

#endif
