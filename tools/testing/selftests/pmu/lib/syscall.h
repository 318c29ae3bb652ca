/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef PMU_LIB_SYSCALL_H
#define PMU_LIB_SYSCALL_H

#include <errno.h>
#include <linux/perf_event.h>
#include <stdbool.h>
#include <sys/syscall.h>
#include <unistd.h>

#define TOO_FEW_FILES "it needs more open files than ulimit -n allows"

/* Set when an event has found no descriptor. That answer says nothing about the driver. */
extern bool out_of_files;

/* Whether it has been set since the last call. The caller then throws its answers away. */
static inline bool ran_out_of_files(void)
{
	bool ran_out = out_of_files;

	out_of_files = false;
	return ran_out;
}

/* The system call, with close-on-exec. */
static inline int perf_event_open(struct perf_event_attr *attr, pid_t pid, int cpu, int group_fd)
{
	int fd = (int)syscall(SYS_perf_event_open, attr, pid, cpu, group_fd, PERF_FLAG_FD_CLOEXEC);

	if (fd < 0 && (errno == EMFILE || errno == ENFILE))
		out_of_files = true;
	return fd;
}

#endif
