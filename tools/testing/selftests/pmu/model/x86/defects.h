/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef PMU_MODEL_X86_DEFECTS_H
#define PMU_MODEL_X86_DEFECTS_H

#include "model/defects.h"

extern const struct defect fam15h_restrictions_lost, x86_call_stack_enomem;

#endif
