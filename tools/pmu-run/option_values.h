/* SPDX-License-Identifier: GPL-2.0-only */
/* Reading the value of one option. Each of these dies on a bad one. */
#ifndef PMU_RUN_OPTION_VALUES_H
#define PMU_RUN_OPTION_VALUES_H

#include "pmu-run/machines.h"

u64 number_in(const char *what, const char *text, u64 min, u64 max);

/* These store what they read in the options. */
void parse_machines(char *list);
void parse_shard(char *text);
void parse_require(char *name);
void parse_as_pmu(char *name);
void parse_expect(char *list);
void parse_append(char *text);
void parse_skip_device(char *list);
void parse_add(char *path);

void add_machine(const struct machine *machine);
const char *machine_names(struct text *text);

#endif
