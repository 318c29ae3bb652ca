/* SPDX-License-Identifier: GPL-2.0-only */
/* The known names that are nearest to a mistyped one. */
#ifndef PMU_GROUP_SUGGEST_H
#define PMU_GROUP_SUGGEST_H

#include "model/text.h"

#define SUGGESTIONS_SIZE 1024

/* Appends up to three, with commas between them, or nothing if none is near. */
const char *suggest_names(struct text *text, const char *typed);

#endif
