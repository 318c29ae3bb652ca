// SPDX-License-Identifier: GPL-2.0-only
/*
 * Linked into an Arm program with --wrap for syscall and read, this makes the driver seem to have
 * the fault that arm_fault= on the kernel's command line names. It is used only to cause failures.
 */
#include <errno.h>
#include <linux/perf_event.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define MAX_DESCRIPTORS 256

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names */
long __real_syscall(long number, ...);
long __wrap_syscall(long number, struct perf_event_attr *attr, int pid, int cpu, int leader,
		    long flags);

long __real_read(int fd, void *buffer, size_t size);
long __wrap_read(int fd, void *buffer, size_t size);

static int sixth_member = -1;

static bool has_fault(const char *name)
{
	return !strcmp(getenv("arm_fault") ?: "", name);
}

long __wrap_syscall(long number, struct perf_event_attr *attr, int pid, int cpu, int leader,
		    long flags)
{
	static int siblings[MAX_DESCRIPTORS];
	struct perf_event_attr changed = *attr;
	int index = leader < 0 ? 0 : siblings[leader] + 1;
	long fd;

	if (has_fault("takes-five") && index == 5 && attr->type == PERF_TYPE_RAW) {
		errno = EINVAL;
		return -1;
	}
	if (has_fault("sixth-never-runs") && index == 5)
		changed.disabled = true;
	/* No PMU counts this one, so it fits. */
	if (has_fault("takes-seven") && index == 6 && attr->config == 0x23)
		changed = (struct perf_event_attr){ .size = sizeof(changed),
						    .type = PERF_TYPE_SOFTWARE };
	/* Cycles that never get the cycle counter. */
	if (has_fault("no-cycle-counter") &&
	    (attr->type == PERF_TYPE_HARDWARE ? !attr->config : attr->config == 0x11)) {
		changed.type = PERF_TYPE_RAW;
		changed.config = 0x08;
	}
	fd = __real_syscall(number, &changed, pid, cpu, leader, flags);
	if (fd >= 0)
		siblings[leader < 0 ? fd : leader] = index;
	if (index == 5 || fd == sixth_member)
		sixth_member = index == 5 ? (int)fd : -1;
	return fd;
}

long __wrap_read(int fd, void *buffer, size_t size)
{
	long length = __real_read(fd, buffer, size);

	if (has_fault("sixth-counts-double") && fd == sixth_member && size == 3 * sizeof(__u64))
		*(__u64 *)buffer *= 2;
	return length;
}
/* NOLINTEND(bugprone-reserved-identifier) */
