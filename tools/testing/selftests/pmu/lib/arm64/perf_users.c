// SPDX-License-Identifier: GPL-2.0-only
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "lib/arm64/perf_users.h"
#include "lib/events.h"
#include "lib/platform.h"
#include "lib/report.h"

#define FIRST_PID_NAMESPACE "pid:[4026531836]"

void pause_for_others(void)
{
	/* A prime number of milliseconds does not fall in step with another's period. */
	usleep(23 * 1000);
}

static bool links_to(const char *path, const char *target)
{
	char found[32] = "";

	return readlink(path, found, sizeof(found) - 1) > 0 && !strcmp(found, target);
}

/* 0 if there is none. */
static long process_with_events(void)
{
	glob_t descriptors;
	long found = 0;

	glob("/proc/[0-9]*/fd/*", GLOB_NOSORT, NULL, &descriptors);
	for (size_t i = 0; i < descriptors.gl_pathc && !found; i++) {
		long pid = strtol(descriptors.gl_pathv[i] + strlen("/proc/"), NULL, 10);

		if (pid != getpid() && links_to(descriptors.gl_pathv[i], "anon_inode:[perf_event]"))
			found = pid;
	}
	globfree(&descriptors);
	return found;
}

/* The watchdog takes a counter only if the PMU's interrupt is an NMI, which is a boot option. */
static bool watchdog_counts(void)
{
	char line[4096];

	read_line("/proc/sys/kernel/nmi_watchdog", line, sizeof(line));
	return !strcmp(line, "1") && read_line("/proc/cmdline", line, sizeof(line)) &&
	       strstr(line, "gicv3_pseudo_nmi=");
}

const char *other_perf_user(void)
{
	static char who[64];
	long pid = process_with_events();

	if (pid)
		return text_add(&(struct text){ who, sizeof(who), 0 },
				"process %ld has perf events open", pid);
	if (watchdog_counts())
		return "the NMI watchdog runs on the PMU";
	if (geteuid())
		return "only root can see who has perf events open";
	if (!access("/proc/self/ns/pid", F_OK) &&
	    !links_to("/proc/self/ns/pid", FIRST_PID_NAMESPACE))
		return "this container cannot see who has perf events open";
	return NULL;
}

static bool trace_is_busy(bool cpu_wide)
{
	const struct group trace = { 1, cpu_wide, { MEMBER(SOURCE_CS_ETM, 0) } };

	return !group_denied(&trace) && kernel_verdict(&trace).error == EBUSY;
}

void wait_for_trace_unit(void)
{
	const char *holder = "";

	for (int look = 0; look < MAX_LOOKS; look++) {
		if (!trace_is_busy(false) && !trace_is_busy(true))
			return;
		holder = holder ? other_perf_user() : NULL;
		pause_for_others();
	}
	if (holder)
		report_skip_all("the trace unit never came free; %s", holder);
}
