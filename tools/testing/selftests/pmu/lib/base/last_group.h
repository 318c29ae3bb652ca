/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Each program keeps a record of the group that it opened last. If the kernel dies, the runner
 * searches the guest's memory for that record, and so can tell which group killed it.
 */
#ifndef PMU_LIB_BASE_LAST_GROUP_H
#define PMU_LIB_BASE_LAST_GROUP_H

#include "model/group.h"

/* The runner searches for this number, which is "pmugroup" in little-endian ASCII. */
#define LAST_GROUP_MAGIC 0x70756f7267756d70ULL

/* The record starts a page of the smallest size and fits in it, so it is physically contiguous. */
#define LAST_GROUP_ALIGNMENT 4096

/* A group has few PMUs that were found in sysfs, since it can have only one of hardware. */
#define LAST_GROUP_DEVICES 4

struct last_group {
	u64 magic;
	u64 serial; /* counts the opens, since a fork leaves older copies of the record behind */
	char program[64];
	struct group group; /* up to the member that was being opened */

	/* Each program numbers those PMUs for itself. */
	struct last_device {
		u32 source;
		char name[60];
	} devices[LAST_GROUP_DEVICES];
};

#endif
