// SPDX-License-Identifier: GPL-2.0-only
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "event_code_tests/power_events.h"
#include "lib/platform.h"
#include "schedule_tests/other_users.h"
#include "schedule_tests/running.h"

/* With an ifm value a code has no alternative, and so stays on its counter. */
static const struct member probes[] = {
	RAW(EVENT_ON(1)),
	RAW(EVENT_ON(2)),
	RAW(EVENT_ON(3)),
	RAW(EVENT_ON(4)),
	RAW(PMC5_INSTRUCTIONS | IFM(1)),
	RAW(PMC6_CYCLES | IFM(1)),
};

/* Whether a group on all counters but one has them to itself, over several turns at the PMU. */
static bool free_but_for(int counter)
{
	static struct session session;
	struct reading before, after;
	struct group group;
	bool free;

	group_from_list(&group, probes, ARRAY_SIZE(probes));
	group_remove(&group, counter);
	/* That it does not open is never another user's doing. */
	if (session_ask(&session, &group).error) {
		session_close(&session);
		return true;
	}
	member_enable(&session, 0, true);
	member_read(&session, 0, &before);
	spin(0.03);
	member_read(&session, 0, &after);
	free = after.time_running - before.time_running >=
	       (after.time_enabled - before.time_enabled) / 100 * 99;
	session_close(&session);
	return free;
}

static bool find_process(struct text *who)
{
	glob_t descriptors;
	char target[32], name[32];
	long pid = 0;

	if (glob("/proc/[0-9]*/fd/*", GLOB_NOSORT, NULL, &descriptors))
		return false;
	for (size_t i = 0; i < descriptors.gl_pathc && !pid; i++) {
		long owner = strtol(descriptors.gl_pathv[i] + strlen("/proc/"), NULL, 10);
		ssize_t length = readlink(descriptors.gl_pathv[i], target, sizeof(target) - 1);

		target[length < 0 ? 0 : length] = '\0';
		if (owner != getpid() && !strcmp(target, "anon_inode:[perf_event]"))
			pid = owner;
	}
	globfree(&descriptors);
	if (pid) {
		read_line(text_add(TEXT(64), "/proc/%ld/comm", pid), name, sizeof(name));
		text_add(who, "process %ld (%s) has perf events open", pid, name);
	}
	return pid;
}

static bool find_suspect(struct text *who)
{
	char line[32];

	if (find_process(who))
		return true;
	if (read_line("/proc/sys/kernel/nmi_watchdog", line, sizeof(line)) && !strcmp(line, "1"))
		text_append(who, "the NMI watchdog is on (kernel.nmi_watchdog)");
	else if (geteuid())
		text_append(who, "only root can see which process has them");
	/* The first PID namespace has this fixed number. From any other we do not see everyone. */
	else if (readlink("/proc/self/ns/pid", memset(line, 0, sizeof(line)), sizeof(line) - 1) >
			 0 &&
		 strcmp(line, "pid:[4026531836]") != 0)
		text_append(who, "this container cannot see which process has them");
	else
		return false;
	return true;
}

const char *other_pmu_user(void)
{
	static char reason[256];
	struct text text = { reason, sizeof(reason), 0 };

	text_add(&text, "counters of CPU %d are in use; ", privilege()->cpu);
	/* Any real holder blocks one of these. A driver that only cannot run six does not. */
	return find_suspect(&text) && !(free_but_for(4) && free_but_for(5)) ? reason : NULL;
}
