/* SPDX-License-Identifier: GPL-2.0-only */
/* Groups in perf's notation, such as {r14242,r200fc}. */
#ifndef PMU_MODEL_NOTATION_H
#define PMU_MODEL_NOTATION_H

#include "model/pmu.h"

#define MEMBER_TEXT_SIZE 448
#define GROUP_TEXT_SIZE (GROUP_MAX_MEMBERS * MEMBER_TEXT_SIZE)

/* The group's text, valid until the next call. */
const char *group_text(const struct group *group);

#endif
