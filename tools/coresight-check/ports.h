/* SPDX-License-Identifier: GPL-2.0-only */
/* The ports and endpoints that join CoreSight components. */
#ifndef PMU_CORESIGHT_CHECK_PORTS_H
#define PMU_CORESIGHT_CHECK_PORTS_H

#include "coresight-check/coresight.h"

/* The component that an endpoint belongs to, or NULL. */
const struct node *owner_of(const struct node *endpoint);

static inline const struct node *destination(const struct node *output)
{
	return owner_of(output->remote_endpoint.target);
}

/* Whether the endpoint is in its owner's "in-ports" or "out-ports". */
bool is_listed_in(const struct node *endpoint, const char *list);

/* Finds what the tree says for certain about the direction of each endpoint. */
void mark_directions(struct device_tree *tree);

/* Gives a component its list of the endpoints that trace may leave by. */
void list_outputs(struct node *node);

#endif
