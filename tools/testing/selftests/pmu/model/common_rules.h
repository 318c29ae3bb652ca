/* SPDX-License-Identifier: GPL-2.0-only */
/* Rules that perf itself applies, or that hold wherever there are counters. */
#ifndef PMU_MODEL_COMMON_RULES_H
#define PMU_MODEL_COMMON_RULES_H

#include "model/pmu.h"

/* perf checks these before it calls a driver... */
extern const struct rule rule_branch_kind, rule_inherit, rule_software_branch_stack;
#define RULES_BEFORE_DRIVER PARAMS(&rule_branch_kind, &rule_inherit, &rule_software_branch_stack)

/* ...and these after. */
extern const struct rule rule_leader_only, rule_one_pmu;

/* With the errnos that most drivers give. */
extern const struct rule rule_generic_meaningless, rule_generic_unsupported;

extern const struct rule rule_counter_taken, rule_counter_count;

#endif
