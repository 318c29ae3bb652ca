/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef PMU_LIB_SYSCALL_H
#define PMU_LIB_SYSCALL_H

#include <linux/perf_event.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The system call, with close-on-exec. */
static inline int perf_event_open(struct perf_event_attr *attr, pid_t pid, int cpu, int group_fd)
{
	return (int)syscall(SYS_perf_event_open, attr, pid, cpu, group_fd, PERF_FLAG_FD_CLOEXEC);
}

#endif
