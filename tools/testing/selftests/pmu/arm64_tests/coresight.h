/* SPDX-License-Identifier: GPL-2.0-only */
/* CoreSight components in a device tree, and the checks on a trace source. */
#ifndef PMU_ARM64_TESTS_CORESIGHT_H
#define PMU_ARM64_TESTS_CORESIGHT_H

#include "arm64_tests/device_tree.h"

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
	const char *driver; /* of a source, as sysfs names it */
	bool mali;
	const char *device; /* its name in sysfs, where that is fixed */
	const char *const *files; /* that its device must show; ends with NULL */
	const char *cpu_sink; /* the compatible of a sink that it reaches without a port */
};

/* Never NULL. A Mali source of no known kind has no .compatible. */
const struct component *component_of(const struct node *node);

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

/* That trace can flow from the source to a sink. */
void check_path(const struct device_tree *tree, const struct node *source,
		struct findings *findings);

/* That the running kernel has a device for the source. Returns NULL, or why that cannot be told. */
const char *check_registered(const char *sysfs, const struct node *source,
			     struct findings *findings);

#endif
