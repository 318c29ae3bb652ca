// SPDX-License-Identifier: GPL-2.0-only
/* Finding a component among the running kernel's devices. Nothing here writes to sysfs. */
#include <dirent.h>
#include <glob.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "coresight-check/coresight.h"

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

static bool driver_is_loaded(const char *sysfs, const char *driver)
{
	glob_t found;
	bool loaded =
		!glob(text_add(TEXT(PATH_MAX), "%s/bus/{amba,platform}/drivers/%s", sysfs, driver),
		      GLOB_BRACE, NULL, &found);

	globfree(&found);
	return loaded;
}

enum answer is_registered(const char *sysfs, const struct node *node)
{
	const struct component *kind = component_of(node);

	if (kind->device ? EXISTS("%s" DEVICES "/%s", sysfs, kind->device) :
			   node_has_device(sysfs, node))
		return YES;
	return kind->driver && driver_is_loaded(sysfs, kind->driver) ? NO : CANNOT_TELL;
}

/* Arm's 2022 driver has neither regs nor reset_regs. Later ones have both. */
static void check_ela_files(const char *device, struct text *faults)
{
	bool has_regs = EXISTS("%s/regs", device);

	if (!EXISTS("%s/is_enabled", device))
		text_add(faults, "%s lacks is_enabled\n", device);
	if (has_regs != EXISTS("%s/reset_regs", device))
		text_add(faults, "%s lacks %s\n", device, has_regs ? "reset_regs" : "regs");
}

const char *check_registered(const char *sysfs, const struct node *source,
			     struct findings *findings)
{
	const struct component *kind = component_of(source);
	enum answer registered = is_registered(sysfs, source);
	static char reason[128];

	if (registered == CANNOT_TELL && !kind->driver)
		return "sound in the tree, but it has no device, and its driver is a vendor's";
	if (registered == CANNOT_TELL)
		return text_add(&(struct text){ reason, sizeof(reason), 0 },
				"sound in the tree, but the driver %s is not loaded", kind->driver);
	if (registered == NO)
		text_add(findings->faults,
			 "the driver %s is loaded, but %s" DEVICES
			 " has no device for it; see the kernel's log\n",
			 kind->driver, sysfs);
	else if (kind->is_ela)
		check_ela_files(text_add(TEXT(PATH_MAX), "%s" DEVICES "/%s", sysfs, kind->device),
				findings->faults);
	return NULL;
}
