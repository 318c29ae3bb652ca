// SPDX-License-Identifier: GPL-2.0-only
/* Finding a source among the running kernel's devices. Nothing here writes to sysfs. */
#include <dirent.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "arm64_tests/coresight.h"

#define DEVICES "/bus/coresight/devices"
#define NODES "/firmware/devicetree/base"

#define EXISTS(...) (!access(text_add(TEXT(PATH_MAX), __VA_ARGS__), F_OK))

/* The kernel numbers most devices as they probe, so we go by the node of a device's parent. */
static bool node_has_device(const char *sysfs, const struct node *node)
{
	char wanted[PATH_MAX], found[PATH_MAX];
	const struct dirent *entry;
	bool match = false;
	DIR *devices;

	if (!realpath(text_add(TEXT(PATH_MAX), "%s" NODES "%s", sysfs, NODE_PATH(node)), wanted))
		return false;
	devices = opendir(text_add(TEXT(PATH_MAX), "%s" DEVICES, sysfs));
	if (!devices)
		return false;
	while (!match && (entry = readdir(devices)))
		match = realpath(text_add(TEXT(PATH_MAX), "%s" DEVICES "/%s/../of_node", sysfs,
					  entry->d_name),
				 found) &&
			!strcmp(found, wanted);
	closedir(devices);
	return match;
}

const char *check_registered(const char *sysfs, const struct node *source,
			     struct findings *findings)
{
	const struct component *kind = component_of(source);
	static char reason[128];

	if (kind->device ? EXISTS("%s" DEVICES "/%s", sysfs, kind->device) :
			   node_has_device(sysfs, source)) {
		for (const char *const *file = kind->files; file && *file; file++)
			if (!EXISTS("%s" DEVICES "/%s/%s", sysfs, kind->device, *file))
				text_add(findings->faults, "%s" DEVICES "/%s lacks %s\n", sysfs,
					 kind->device, *file);
		return NULL;
	}
	if (!EXISTS("%s/bus/amba/drivers/%s", sysfs, kind->driver) &&
	    !EXISTS("%s/bus/platform/drivers/%s", sysfs, kind->driver))
		return text_add(&(struct text){ reason, sizeof(reason), 0 },
				"sound in the tree, but the driver %s is not loaded", kind->driver);
	text_add(findings->faults,
		 "the driver %s is loaded, but %s" DEVICES
		 " has no device for it; see the kernel's log\n",
		 kind->driver, sysfs);
	return NULL;
}
