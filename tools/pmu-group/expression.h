/* SPDX-License-Identifier: GPL-2.0-only */
/* Finding the events and metrics that one of perf's metric expressions uses. */
#ifndef PMU_GROUP_EXPRESSION_H
#define PMU_GROUP_EXPRESSION_H

#include "model/text.h"

#define OPERAND_SIZE 512

/*
 * Moves *at past the next operand, and puts that in @operand in the notation of groups: no
 * escapes, and slashes for the @ signs. Returns false at the end.
 */
bool expression_next_operand(const char **at, struct text *operand);

#endif
