// SPDX-License-Identifier: GPL-2.0-only
/*
 * Following a source's trace to a sink, by the rules that the kernel applies as it probes. One
 * branch that ends nowhere does no harm to the others. One that ends at a disabled node does: the
 * component waits for that node's device, and never registers.
 */
#include <err.h>
#include <stdlib.h>

#include "arm64_tests/coresight.h"

#define MAX_PATH_LENGTH 64
#define MAX_OUTPUTS 32

enum progress {
	UNSEEN,
	ON_PATH,
	BLOCKED,
	REACHES_SINK
};

struct walk {
	const struct device_tree *tree;
	struct findings *findings;
	u8 *progress; /* for each node */
	struct text *dead_ends; /* faults if no branch reaches a sink, else warnings */
};

struct outputs {
	const struct node *endpoints[MAX_OUTPUTS];
	int count; /* may be more than were kept */
};

static bool is_port_list(const struct node *node)
{
	return node_is_named(node, "ports") || node_is_named(node, "in-ports") ||
	       node_is_named(node, "out-ports");
}

/*
 * The component that an endpoint belongs to, or NULL. The kernel takes a listed port for
 * one too.
 */
static const struct node *owner_of(const struct node *endpoint)
{
	const struct node *above = endpoint ? endpoint->parent : NULL;

	if (!above || !above->parent)
		return NULL;
	if (node_is_named(above, "port"))
		return is_port_list(above->parent) ? above->parent->parent : above->parent;
	return node_is_named(endpoint, "port") && is_port_list(above) ? above->parent : NULL;
}

static bool is_listed_as_output(const struct node *endpoint)
{
	return endpoint && endpoint->parent && node_is_named(endpoint->parent->parent, "out-ports");
}

/* The old form mixes inputs with outputs, and a vendor's binding need not mark them. */
static bool is_unlisted_input(const struct node *endpoint, const struct node *entry)
{
	const struct node *remote = endpoint->remote_endpoint.target, *peer = owner_of(remote);

	if (endpoint->slave_mode)
		return true;
	return entry && (endpoint == entry || is_listed_as_output(remote) ||
			 (peer && component_of(peer)->role == ROLE_SOURCE));
}

static void find_outputs(const struct node *node, const struct node *entry, struct outputs *outputs)
{
	const struct node *listed = node_child(node, "out-ports"), *holder = listed ?: node;

	holder = node_child(holder, "ports") ?: holder;
	for (const struct node *port = holder->children; port; port = port->next) {
		if (!node_is_named(port, "port"))
			continue;
		for (const struct node *end = port->children; end; end = end->next)
			if ((listed || !is_unlisted_input(end, entry)) &&
			    outputs->count++ < MAX_OUTPUTS)
				outputs->endpoints[outputs->count - 1] = end;
	}
}

static const struct node *destination(const struct node *output)
{
	return owner_of(output->remote_endpoint.target);
}

static bool leads_to_helper(const struct node *output)
{
	return destination(output) && component_of(destination(output))->role == ROLE_HELPER;
}

/* Whether the component's probe gets past its outputs. If not, says why in @why_not. */
static bool probe_succeeds(const struct node *node, const struct outputs *outputs,
			   struct text *why_not)
{
	for (int i = 0; i < outputs->count; i++) {
		const struct node *output = outputs->endpoints[i], *next = destination(output);

		if (next && next->disabled_by) {
			text_add(why_not,
				 "%s is disabled%s, so %s, which outputs to it, never registers\n",
				 NODE_PATH(next),
				 next->disabled_by == next ?
					 "" :
					 text_add(TEXT(NODE_PATH_SIZE), " with %s",
						  NODE_PATH(next->disabled_by)),
				 NODE_PATH(node));
			return false;
		}
		for (int j = 0; next && j < i; j++) {
			if (destination(outputs->endpoints[j]) &&
			    outputs->endpoints[j]->parent->reg == output->parent->reg) {
				text_add(why_not,
					 "%s has two outputs on port %u, so it never registers\n",
					 NODE_PATH(node), output->parent->reg);
				return false;
			}
		}
	}
	return true;
}

static void warn_of_link(struct text *warnings, const struct node *output)
{
	const struct node *remote = output->remote_endpoint.target;

	if (is_listed_as_output(remote))
		text_add(warnings, "%s names an output, %s\n", NODE_PATH(output),
			 NODE_PATH(remote));
	else if (remote->remote_endpoint.target != output)
		text_add(warnings, "%s does not link back to %s\n", NODE_PATH(remote),
			 NODE_PATH(output));
}

static bool reaches_sink(struct walk *walk, const struct node *node, const struct node *entry,
			 int length);

static bool follow(struct walk *walk, const struct node *output, int length)
{
	const struct reference *remote = &output->remote_endpoint;
	const struct node *next = destination(output);

	if (!remote->present) {
		text_add(walk->dead_ends, "%s has no remote-endpoint\n", NODE_PATH(output));
	} else if (!remote->target) {
		text_add(walk->dead_ends, "%s names the phandle %#x, which belongs to no node\n",
			 NODE_PATH(output), remote->phandle);
	} else if (!next) {
		text_add(walk->dead_ends, "%s names %s, which is not an endpoint\n",
			 NODE_PATH(output), NODE_PATH(remote->target));
	} else if (walk->progress[next - walk->tree->nodes] == ON_PATH) {
		/*
		 * Real boards have loops, and trace to a sink that the kernel's search
		 * meets first.
		 */
		text_add(walk->dead_ends, "%s closes a loop back to %s\n", NODE_PATH(output),
			 NODE_PATH(next));
	} else {
		warn_of_link(walk->findings->warnings, output);
		return reaches_sink(walk, next, remote->target, length + 1);
	}
	return false;
}

static bool explore(struct walk *walk, const struct node *node, const struct node *entry,
		    int length)
{
	const struct component *component = component_of(node);
	struct outputs outputs = {};
	bool reached;

	find_outputs(node, entry, &outputs);
	if (length > MAX_PATH_LENGTH || outputs.count > MAX_OUTPUTS) {
		text_add(walk->findings->faults,
			 "%s is past a limit: %d components in a path, %d outputs of one\n",
			 NODE_PATH(node), MAX_PATH_LENGTH, MAX_OUTPUTS);
		return false;
	}
	if (entry && (!node->compatibles || component->role == ROLE_SOURCE)) {
		text_add(walk->dead_ends, "%s %s, so it takes no trace\n", NODE_PATH(node),
			 node->compatibles ? "is a source" : "has no compatible");
		return false;
	}
	/* The old form is the one that the Mali binding documents. */
	if (component->role != ROLE_UNKNOWN && !component->mali && outputs.count &&
	    !node_child(node, "out-ports"))
		text_add(walk->findings->warnings,
			 "%s has its outputs in the old form, outside out-ports\n",
			 NODE_PATH(node));
	if (!probe_succeeds(node, &outputs, walk->dead_ends))
		return false;

	reached = component->role == ROLE_SINK ||
		  (component->role == ROLE_UNKNOWN && !outputs.count);
	if (!reached && !outputs.count)
		text_add(walk->dead_ends, "%s has no output endpoint\n", NODE_PATH(node));
	for (int i = 0; i < outputs.count; i++)
		if (!reached || !leads_to_helper(outputs.endpoints[i]))
			reached |= follow(walk, outputs.endpoints[i], length);
	return reached;
}

/* @entry is the endpoint by which trace comes in, or NULL at the source. */
static bool reaches_sink(struct walk *walk, const struct node *node, const struct node *entry,
			 int length)
{
	u8 *progress = &walk->progress[node - walk->tree->nodes];

	if (*progress == UNSEEN) {
		*progress = ON_PATH;
		*progress = explore(walk, node, entry, length) ? REACHES_SINK : BLOCKED;
	}
	return *progress == REACHES_SINK;
}

static bool has_cpu_sink(const struct device_tree *tree, const struct node *source)
{
	const char *sink = component_of(source)->cpu_sink;

	for (int i = 0; sink && i < tree->count; i++)
		if (!tree->nodes[i].disabled_by && node_compatible(&tree->nodes[i], sink))
			return true;
	return false;
}

void check_path(const struct device_tree *tree, const struct node *source,
		struct findings *findings)
{
	struct walk walk = { tree, findings, calloc(tree->count, 1), TEXT(FINDINGS_SIZE) };
	struct outputs outputs = {};
	bool reached;

	if (!walk.progress)
		err(EXIT_FAILURE, "cannot walk the device tree");
	reached = reaches_sink(&walk, source, NULL, 1);
	free(walk.progress);

	/* A CPU's own sink needs no port, but is of no use to a source that does not register. */
	find_outputs(source, NULL, &outputs);
	if (outputs.count <= MAX_OUTPUTS && has_cpu_sink(tree, source) &&
	    probe_succeeds(source, &outputs, TEXT(1))) {
		if (!outputs.count)
			return;
		reached = true;
	}
	text_append(reached ? findings->warnings : findings->faults, walk.dead_ends->string);
}
