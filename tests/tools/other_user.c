// SPDX-License-Identifier: GPL-2.0-only
/*
 * other_user ON_MS OFF_MS GROUP
 * Another user of perf, in the background: it counts the group on every CPU for so long, then
 * rests. With 0 for OFF_MS it never rests. GROUP may be a PMU's name, for a sampling event of that.
 */
#include <err.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "lib/base/event_sources.h"
#include "lib/base/session.h"
#include "model/notation.h"
#include "model/notation/names.h"

#define MAX_CPUS 8

static int open_group(const struct group *group, int cpu, int *fds)
{
	for (int i = 0; i < group->count; i++) {
		struct event event = { .pid = -1, .cpu = cpu };

		member_attr(group, i, &event.attr);
		if (event_open_with_group(&event, i ? fds[0] : -1))
			err(EXIT_FAILURE, "cannot open member %d on CPU %d", i + 1, cpu);
		fds[i] = event.fd;
	}
	ioctl(fds[0], PERF_EVENT_IOC_ENABLE, 0);
	return group->count;
}

int main(int argc, char *argv[])
{
	long cpus = sysconf(_SC_NPROCESSORS_ONLN);
	int fds[MAX_CPUS * GROUP_MAX_MEMBERS] = {};
	struct group group;

	if (argc != 4 || cpus > MAX_CPUS)
		errx(2, "usage: other_user ON_MS OFF_MS GROUP, on at most %d CPUs", MAX_CPUS);
	if (has_device(argv[3]))
		group = (struct group){
			.count = 1,
			.members = { MEMBER(source_of_device(argv[3]), 0, .period = BIT(28)) },
		};
	else
		group_from_text(&group, NULL, argv[3]);
	for (bool first = true;; first = false) {
		int open = 0;

		for (int cpu = 0; cpu < cpus; cpu++)
			open += open_group(&group, cpu, &fds[open]);
		if (first && daemon(0, 0))
			err(EXIT_FAILURE, "cannot go into the background");
		if (!strtol(argv[2], NULL, 10))
			pause();
		usleep(strtol(argv[1], NULL, 10) * 1000);
		while (open)
			close(fds[--open]);
		usleep(strtol(argv[2], NULL, 10) * 1000);
	}
}
