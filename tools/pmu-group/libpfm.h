/* SPDX-License-Identifier: GPL-2.0-only */
/* Reading one of libpfm4's tables. */
#ifndef PMU_GROUP_LIBPFM_H
#define PMU_GROUP_LIBPFM_H

#include "model/types.h"

/*
 * Returns NULL, or why the table cannot be read. The strings that @visit gets live until we exit.
 */
const char *libpfm_visit(const char *table,
			 void (*visit)(void *context, const char *name, u64 code, const char *text),
			 void *context);

#endif
