// SPDX-License-Identifier: GPL-2.0-only
#include "coresight-check/ports.h"

static bool has_direction(const struct node *list)
{
	return node_is_named(list, "in-ports") || node_is_named(list, "out-ports");
}

/* The outermost list of ports above an endpoint, or else its owner. */
static const struct node *holder_of(const struct node *endpoint)
{
	const struct node *above = endpoint ? endpoint->parent : NULL;

	if (!above || !above->parent)
		return NULL;
	/* The kernel takes a listed port for an endpoint too. */
	if (node_is_named(above, "port"))
		above = above->parent;
	else if (!node_is_named(endpoint, "port") ||
		 !(has_direction(above) || node_is_named(above, "ports")))
		return NULL;
	return node_is_named(above, "ports") && has_direction(above->parent) ? above->parent :
									       above;
}

const struct node *owner_of(const struct node *endpoint)
{
	const struct node *holder = holder_of(endpoint);

	return has_direction(holder) || node_is_named(holder, "ports") ? holder->parent : holder;
}

bool is_listed_in(const struct node *endpoint, const char *list)
{
	return node_is_named(holder_of(endpoint), list);
}

static void mark(struct device_tree *tree, const struct node *endpoint, bool as_output)
{
	struct node *end = &tree->nodes[endpoint - tree->nodes];
	struct node *owner = &tree->nodes[owner_of(endpoint) - tree->nodes];

	if (as_output)
		end->is_output = owner->has_output = true;
	else
		end->is_input = owner->has_input = true;
}

/* Sets @as_output if the endpoint itself says which way trace flows. */
static bool states_direction(const struct node *endpoint, bool *as_output)
{
	enum role role = component_of(owner_of(endpoint))->role;

	*as_output = is_listed_in(endpoint, "out-ports") ||
		     (role == ROLE_SOURCE && !endpoint->slave_mode &&
		      !is_listed_in(endpoint, "in-ports"));
	/* Video links have a slave-mode too. */
	return *as_output || is_listed_in(endpoint, "in-ports") ||
	       (endpoint->slave_mode && role != ROLE_UNKNOWN);
}

/* The old form mixes inputs with outputs, and a vendor's binding need not mark them. */
static void mark_from_peer(struct device_tree *tree, const struct node *endpoint,
			   const struct node *peer)
{
	bool as_output;

	if (!states_direction(endpoint, &as_output) && states_direction(peer, &as_output))
		mark(tree, endpoint, !as_output);
}

void mark_directions(struct device_tree *tree)
{
	int filtered = 0;

	for (const struct node *end = tree->nodes; end < tree->nodes + tree->count; end++) {
		const struct node *filter = end->filter_source.target;
		bool as_output;

		if (!node_is_named(end->parent, "port") || !owner_of(end))
			continue;
		if (states_direction(end, &as_output))
			mark(tree, end, as_output);
		/* A link may be written at one of its ends only. */
		if (destination(end)) {
			mark_from_peer(tree, end, end->remote_endpoint.target);
			mark_from_peer(tree, end->remote_endpoint.target, end);
		}
		if (filter && !filter->filter_number)
			tree->nodes[filter - tree->nodes].filter_number = ++filtered;
	}
}

void list_outputs(struct node *node)
{
	const struct node *listed = node_child(node, "out-ports"), *holder = listed ?: node;
	const struct node **link = &node->outputs;
	/* A vendor's source may have ports that carry something else. */
	bool certain_only = listed || component_of(node)->role == ROLE_SOURCE;

	holder = node_child(holder, "ports") ?: holder;
	for (const struct node *port = holder->children; port; port = port->next) {
		if (!node_is_named(port, "port"))
			continue;
		for (struct node *end = port->children; end; end = end->next) {
			if (certain_only ? !end->is_output : end->is_input || end->slave_mode)
				continue;
			*link = end;
			link = &end->next_output;
		}
	}
}
