/* SPDX-License-Identifier: GPL-2.0-only */
/* What there is to say about a path, kept small until it is put into words. */
#ifndef PMU_CORESIGHT_CHECK_REMARKS_H
#define PMU_CORESIGHT_CHECK_REMARKS_H

#include "coresight-check/device_tree.h"

#define MAX_REMARKS 8

enum remark_kind {
	/* About a component. */
	NO_COMPATIBLE,
	NO_OUTPUT,
	NO_DEVICE,
	OLD_FORM,
	/* About an output. */
	NO_REMOTE,
	DANGLING,
	NOT_AN_ENDPOINT,
	TO_DISABLED,
	TO_DISABLED_BUS,
	TO_NO_COMPATIBLE,
	TO_SOURCE,
	TO_OUTPUT,
	PORT_USED_TWICE,
	FILTERED,
	CLOSES_LOOP,
	NO_LINK_BACK,
};

struct remark {
	enum remark_kind kind;
	const struct node *node;
};

/* The first few that differ. */
struct remarks {
	struct remark kept[MAX_REMARKS];
	int count;
	bool more;
};

void remarks_add(struct remarks *remarks, enum remark_kind kind, const struct node *node);
void remarks_merge(struct remarks *into, const struct remarks *from);

/* Appends a line for each. */
void remarks_write(struct text *text, const struct remarks *remarks);

#endif
