/* SPDX-License-Identifier: GPL-2.0-only */
/* Sysfs does not tell how to open the events of every PMU. A record has what is missing. */
#ifndef PMU_LIB_DEVICE_RECORDS_H
#define PMU_LIB_DEVICE_RECORDS_H

#include "model/group.h"

#define MAX_EVENT_KINDS 4

/* An event in sysfs may leave a field to the user, as in "domain=?,offset=0x20,core=?". */
struct event_kind {
	const char *has; /* the event's file has this text */
	const char *terms; /* these then replace its values */
};

struct device_record {
	const char *devices; /* patterns of its name in sysfs */
	const char *pmus; /* optional: the machine must have one of these PMUs */

	/* Each of these is optional. */
	struct event_kind kinds[MAX_EVENT_KINDS];
	bool has_only_generic_events; /* we know no other code that counts */
	const char *gauges; /* patterns of events that tell a level, though sysfs does not say so */
	const char *forbidden; /* why the laws must leave it alone, even in a guest */
	bool breaks_on_group_read; /* so only the laws about counts must */
	/* Returns why some of its events are refused on this machine, or NULL. */
	const char *(*restriction)(void);
};

/* Returns the record of a PMU. For most, that is an empty one. */
const struct device_record *device_record(const char *name);

/* Returns NULL if this LPAR may ask about others and the hardware, or else words that say so. */
const char *collection_is_off(void);

#endif
