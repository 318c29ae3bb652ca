/* SPDX-License-Identifier: GPL-2.0-only */
/* CoreSight components in a device tree, and the checks on a trace source. */
#ifndef PMU_CORESIGHT_CHECK_CORESIGHT_H
#define PMU_CORESIGHT_CHECK_CORESIGHT_H

#include "coresight-check/device_tree.h"

enum role {
	ROLE_UNKNOWN, /* a vendor's own: a sink at the end of a path, and a link before that */
	ROLE_SOURCE,
	ROLE_LINK,
	ROLE_SINK,
	ROLE_HELPER, /* has ports, but neither carries nor keeps trace */
};

struct component {
	const char *compatible;
	enum role role;
	const char *driver; /* a shell pattern for its name in sysfs; NULL if we do not know it */
	bool mali;
	const char *device; /* its name in sysfs, where that is fixed */
	bool is_ela;
	bool uses_cpu_sink, is_cpu_sink; /* the one reaches the other without a port */
};

/* Gives each node its component, and each component its outputs. */
void find_components(struct device_tree *tree);

/* Never NULL. A source of no known kind has no .compatible. */
static inline const struct component *component_of(const struct node *node)
{
	return node->component;
}

static inline bool is_enabled_source(const struct node *node)
{
	return !node->disabled_by && component_of(node)->role == ROLE_SOURCE;
}

/* Lines, each with its newline. A source is sound if there is no fault. */
struct findings {
	struct text *faults;
	struct text *warnings; /* about what the kernel tolerates */
};

#define FINDINGS_SIZE 8192
#define FINDINGS() (&(struct findings){ TEXT(FINDINGS_SIZE), TEXT(FINDINGS_SIZE) })

/* What the Mali driver asks of its sources. Any other passes. */
void check_mali_source(const struct device_tree *tree, const struct node *source,
		       struct findings *findings);

/* The paths of one tree. Its sources share them, so that each component is explored once. */
struct paths;

/* With @sysfs, trace flows only through the components that have a device there. */
struct paths *paths_new(const struct device_tree *tree, const char *sysfs);
void paths_free(struct paths *paths);

/* That trace can flow from the source to a sink. Returns NULL, or why that cannot be told. */
const char *paths_check(struct paths *paths, const struct node *source, struct findings *findings);

/* The same for a single source, by the tree alone. */
void check_path(const struct device_tree *tree, const struct node *source,
		struct findings *findings);

/* In rising order. */
enum answer {
	NO,
	CANNOT_TELL,
	YES
};

/* Whether the running kernel has a device for the node. That cannot be told without its driver. */
enum answer is_registered(const char *sysfs, const struct node *node);

/* That the running kernel has a device for the source. Returns NULL, or why that cannot be told. */
const char *check_registered(const char *sysfs, const struct node *source,
			     struct findings *findings);

#endif
