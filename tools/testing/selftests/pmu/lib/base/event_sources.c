// SPDX-License-Identifier: GPL-2.0-only
/* This file looks at the PMUs in sysfs, and keeps the tests away from those that are unsafe. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "lib/base/event_sources.h"
#include "lib/base/imc_modes.h"
#include "lib/base/platform.h"
#include "lib/base/settings.h"
#include "model/notation/names.h"

/* These drivers oops on calls that the tests make. Linux 7.2 still has each of the bugs. */
static const struct crashing_driver {
	const char *devices; /* a shell pattern */
	bool only_after_other_hardware; /* only in a group that has another hardware PMU's event */
} crashing_drivers[] = {
	/* It oopses on a per-task event, on a second enable, and on a new period. */
	{ .devices = "vpa_dtl" },
	/* It oopses on a group that is too large, and on a bad event code. */
	{ .devices = "CCI_[45]*" },
	/* It takes another PMU's sibling for one of its own. */
	{ .devices = "arm_cmn_*", .only_after_other_hardware = true },
};

bool device_is_skipped(const char *device)
{
	return pattern_listed(settings()->skip_devices, device);
}

bool has_device(const char *path)
{
	int name_length = (int)strcspn(path, "/");

	if (device_is_skipped(text_add(TEXT(NAME_MAX), "%.*s", name_length, path)))
		return false;
	return !access(text_add(TEXT(PATH_MAX), EVENT_SOURCES "/%s", path), F_OK);
}

static bool read_device_file(const char *device, const char *file, char *line, size_t size)
{
	return read_line(text_add(TEXT(PATH_MAX), EVENT_SOURCES "/%s/%s", device, file), line,
			 size);
}

int device_cpu(const char *device)
{
	char list[4096], *next = list;

	if (!read_device_file(device, "cpumask", list, sizeof(list)))
		read_device_file(device, "cpus", list, sizeof(list));
	if (!*list)
		return -1;
	/* The list looks like "0-3,6". */
	do {
		long first = strtol(next, &next, 10);
		long last = first;

		if (*next == '-')
			last = strtol(next + 1, &next, 10);
		for (long cpu = first; cpu <= last; cpu++)
			if (cpu_is_permitted((int)cpu))
				return (int)cpu;
	} while (*next++ == ',');
	/* We may run on none of them, so take the first. */
	return (int)strtol(list, NULL, 10);
}

/* Returns whether an event of another hardware PMU comes before member @index. */
static bool follows_other_hardware(const struct group *group, int index)
{
	for (int i = 0; i < index; i++)
		if (group->members[i].source != SOURCE_SOFTWARE &&
		    group->members[i].source != group->members[index].source)
			return true;
	return false;
}

static bool crashes_driver(const struct group *group, int index)
{
	const char *device = source_name(group->members[index].source);

	for (size_t i = 0; i < ARRAY_SIZE(crashing_drivers); i++) {
		const struct crashing_driver *driver = &crashing_drivers[i];

		if (pattern_listed(driver->devices, device))
			return !driver->only_after_other_hardware ||
			       follows_other_hardware(group, index);
	}
	return false;
}

const char *group_forbidden(const struct group *group)
{
	for (int i = 0; i < group->count; i++) {
		const struct member *member = &group->members[i];
		const char *closed;

		if (member_is_core(member)) {
			/* The core PMU has several names. With one skipped, it counts as absent. */
			if (*settings()->skip_devices && !platform()->has_core_driver)
				return "--skip-device leaves its PMU out, or there is none";
			continue;
		}
		/* Nearly every case has software events, and they reach no hardware driver. */
		if (member->source == SOURCE_SOFTWARE)
			continue;
		if (device_is_skipped(source_name(member->source)))
			return "--skip-device leaves its PMU out";
		if (!settings()->guest && crashes_driver(group, i))
			return "this is known to crash the driver, so runs only in the runner's guests";
		closed = settings()->guest ? NULL : imc_mode_is_closed(source_name(member->source));
		if (closed)
			return closed;
	}
	return NULL;
}
