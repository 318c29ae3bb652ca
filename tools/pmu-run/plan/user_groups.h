/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Parses the groups of --group and --groups into a file of records, run->group_records. From there
 * vm/initramfs.c takes them to the guest; natively, guest/ask_groups.c reads that file as it is.
 */
#ifndef PMU_RUN_PLAN_USER_GROUPS_H
#define PMU_RUN_PLAN_USER_GROUPS_H

#include "pmu-run/plan/run.h"

/* Writes the records of each run. After a mistake it names the line and column, and exits. */
void user_groups_read(struct run *runs, int count);

/* Appends the value of ENV_GROUP_DEVICES. */
const char *user_groups_devices(struct text *text);

#endif
