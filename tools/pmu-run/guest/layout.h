/* SPDX-License-Identifier: GPL-2.0-only */
/* Says what is where in a guest. vm/initramfs.c packs these files, and init.c finds them. */
#ifndef PMU_RUN_GUEST_LAYOUT_H
#define PMU_RUN_GUEST_LAYOUT_H

#define GUEST_INIT "/init"

#define GUEST_DEBUGFS "/sys/kernel/debug"

/* This directory has the test programs. */
#define GUEST_PROGRAMS "/pmu"

/*
 * This file has strings that each end with a NUL. Those of the form NAME=VALUE are for the
 * environment, and the others name the programs to run.
 */
#define GUEST_PLAN "/plan"

/* This file has the groups of --group and --groups; see group_records.h. */
#define GUEST_GROUPS "/groups"

/* If this directory exists, its kernel modules are loaded in the order of their names. */
#define GUEST_MODULES "/modules"

/*
 * --shell and --exec run a script of this name, as one of the programs. It starts in GUEST_HOME,
 * and takes the text of --exec from the variable.
 */
#define GUEST_COMMAND "command"
#define GUEST_HOME "/root"
#define ENV_COMMAND "PMU_EXEC"

/*
 * This variable names the terminal that carries the results to the host. Most machines have one for
 * the purpose. On the console, the results are mixed with the kernel's messages.
 */
#define ENV_CHANNEL "PMU_CHANNEL"
#define CHANNEL_CONSOLE "/dev/console"

/* If this is set, all earlier lines are sent before a program starts, and none while it runs. */
#define ENV_HOLD_OUTPUT "PMU_HOLD_OUTPUT"

#endif
