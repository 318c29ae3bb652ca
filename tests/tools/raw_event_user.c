// SPDX-License-Identifier: GPL-2.0-only
/*
 * Another user of an Arm or x86 PMU, on every CPU. As the first program of a guest it leaves a process
 * behind, which does what perf_user= on the kernel's command line says.
 */
#include <err.h>
#include <linux/perf_event.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#define MAX_CPUS 8

static const struct user {
	const char *name;
	int config, members;
	bool pinned, comes_and_goes;
} users[] = {
	{ "pinned-at-times", 0x23, 2, true, true },
	{ "pinned", 0x23, 1, true, false },
	{ "pinned-cycles", 0x11, 1, true, false },
	{ "unpinned", 0x23, 4, false, false },
	{},
};

static int open_group(const struct user *user, int cpu)
{
	int leader = -1;

	for (int i = 0; i < user->members; i++) {
		struct perf_event_attr attr = {
			.size = sizeof(attr),
			.type = PERF_TYPE_RAW,
			.config = user->config,
			.pinned = user->pinned && !i,
		};
		int fd = (int)syscall(SYS_perf_event_open, &attr, -1, cpu, leader, 0);

		if (fd < 0)
			err(EXIT_FAILURE, "cannot take a counter of CPU %d", cpu);
		leader = i ? leader : fd;
	}
	return leader;
}

int main(void)
{
	const char *name = getenv("perf_user") ?: "";
	long cpus = sysconf(_SC_NPROCESSORS_ONLN);
	const struct user *user = users;
	int leaders[MAX_CPUS];

	while (user->name && strcmp(user->name, name) != 0)
		user++;
	if (!user->name || cpus > MAX_CPUS)
		errx(EXIT_FAILURE, "no user '%s' for %ld CPUs", name, cpus);
	for (int cpu = 0; cpu < cpus; cpu++)
		leaders[cpu] = open_group(user, cpu);
	printf("1..1\nok 1 %s on %ld CPUs\n", name, cpus);
	if (fflush(stdout) || daemon(0, 0))
		err(EXIT_FAILURE, "cannot stay behind");
	for (bool on = true;; on = !on || !user->comes_and_goes) {
		for (int cpu = 0; cpu < cpus; cpu++)
			ioctl(leaders[cpu], on ? PERF_EVENT_IOC_ENABLE : PERF_EVENT_IOC_DISABLE, 0);
		usleep(on ? 20 * 1000 : 200 * 1000);
	}
}
