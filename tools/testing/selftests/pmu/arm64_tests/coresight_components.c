// SPDX-License-Identifier: GPL-2.0-only
/* What each compatible is. */
#include <string.h>

#include "arm64_tests/coresight.h"

#define MALI_SOURCE(kind)                                                                   \
	.compatible = "arm,coresight-mali-source-" kind, .role = ROLE_SOURCE, .mali = true, \
	.driver = "coresight-mali-source-" kind, .device = "mali-source-" kind
#define SOURCE(name, driver_name) .compatible = (name), .role = ROLE_SOURCE, .driver = (driver_name)

static const char *const ela_files[] = { "is_enabled", "reset_regs", "regs", NULL };

static const struct component components[] = {
	{ MALI_SOURCE("itm") },
	{ MALI_SOURCE("etm") },
	{ MALI_SOURCE("ela"), .files = ela_files },
	{ SOURCE("arm,coresight-etm3x", "coresight-etm3x") },
	{ SOURCE("arm,coresight-etm4x", "coresight-etm4x") },
	{ SOURCE("arm,coresight-etm4x-sysreg", "coresight-etm4x") },
	{ SOURCE("arm,embedded-trace-extension", "coresight-etm4x"),
	  .cpu_sink = "arm,trace-buffer-extension" },
	{ SOURCE("arm,coresight-stm", "coresight-stm") },
	{ SOURCE("arm,coresight-dummy-source", "coresight-dummy") },
	{ SOURCE("qcom,coresight-tpdm", "coresight-tpdm") },
	{ SOURCE("qcom,coresight-remote-etm", "coresight-remote-etm") },
	{ .compatible = "arm,coresight-*funnel", .role = ROLE_LINK },
	{ .compatible = "arm,coresight-*replicator", .role = ROLE_LINK },
	{ .compatible = "qcom,coresight-tpda", .role = ROLE_LINK },
	{ .compatible = "arm,coresight-tmc", .role = ROLE_SINK },
	{ .compatible = "arm,coresight-etb10", .role = ROLE_SINK },
	{ .compatible = "arm,coresight-tpiu", .role = ROLE_SINK },
	{ .compatible = "arm,coresight-dummy-sink", .role = ROLE_SINK },
	{ .compatible = "arm,coresight-catu", .role = ROLE_HELPER },
	{ .compatible = "arm,coresight-cti*", .role = ROLE_HELPER },
};

/* No driver binds to a misspelt source, so only we can notice it. */
static bool meant_as_mali_source(const struct node *node)
{
	return node_compatible(node, "*mali[-_]source*") ||
	       (node->gpu.present &&
		(node_compatible(node, "*coresight*") || strstr(node->name, "mali-source")));
}

const struct component *component_of(const struct node *node)
{
	static const struct component unknown, unknown_mali = { .role = ROLE_SOURCE, .mali = true };

	for (size_t i = 0; i < ARRAY_SIZE(components); i++)
		if (node_compatible(node, components[i].compatible))
			return &components[i];
	return meant_as_mali_source(node) ? &unknown_mali : &unknown;
}
