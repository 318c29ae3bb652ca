/* SPDX-License-Identifier: GPL-2.0-only */
/* Single events, for tests written for selftests/powerpc/pmu/event_code_tests. */
#ifndef PMU_LIB_COMPAT_EVENT_H
#define PMU_LIB_COMPAT_EVENT_H

#include <linux/perf_event.h>

#include "lib/compat/utils.h"

struct event {
	struct perf_event_attr attr;
	const char *name;
	int fd;
};

void event_init(struct event *event, u64 config);
void event_init_opts(struct event *event, u64 config, int type, const char *name);

/* Both open a per-task event. They return 0, or -1 with errno set and event->fd at -1. */
int event_open(struct event *event);
int event_open_with_group(struct event *event, int group_fd);

void event_close(struct event *event);

#endif
