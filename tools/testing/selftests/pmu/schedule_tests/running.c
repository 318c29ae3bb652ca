// SPDX-License-Identifier: GPL-2.0-only
#include <sched.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#include "lib/platform.h"
#include "lib/report.h"
#include "model/notation.h"
#include "schedule_tests/other_users.h"
#include "schedule_tests/running.h"

#define MAX_FAILURES 3
#define MIN_SAFE_PERIOD 100000000

/* Far longer than a turn at the PMU takes, even on a loaded host. */
#define PATIENCE 3.0
/* Once we know that waiting is likely to be in vain. */
#define SHORT_PATIENCE 0.05

static struct {
	int failures;
	int started;
	const char *denied;
	struct group groups[MAX_FAILURES];
	char reasons[MAX_FAILURES][1024];
} this_case;

static bool busy_at_start, failed_before;

const struct pmu *schedule_setup(void)
{
	cpu_set_t one;

	require_pmu(SCHEDULE_PMUS);
	CPU_ZERO(&one);
	CPU_SET(privilege()->cpu, &one);
	if (sched_setaffinity(0, sizeof(one), &one))
		report_skip_all("cannot stay on CPU %d: %m", privilege()->cpu);
	busy_at_start = other_pmu_user();
	keep_pmu_reserved();
	return platform()->model;
}

bool failure(const struct group *group, const char *format, ...)
{
	int index = this_case.failures;
	va_list args;

	if (given_up())
		return false;
	this_case.failures++;
	this_case.groups[index].count = 0;
	if (group)
		group_copy(&this_case.groups[index], group);
	va_start(args, format);
	vsnprintf(this_case.reasons[index], sizeof(this_case.reasons[index]), format, args);
	va_end(args);
	return false;
}

bool given_up(void)
{
	return this_case.failures == MAX_FAILURES;
}

void conclude_defect(const char *name, const struct defect *defect, bool showed)
{
	/* Asked again, since another user may have come or gone. */
	const char *user = this_case.failures ? other_pmu_user() : NULL;

	if (user) {
		report_skip(name, user);
	} else if (this_case.failures) {
		for (int i = 0; i < this_case.failures; i++) {
			if (this_case.groups[i].count)
				report_group(&this_case.groups[i]);
			report_detail("wrong", "%s", this_case.reasons[i]);
		}
		report_rerun_program();
		failed_before = true;
		report_result(name, false);
	} else if (!this_case.started) {
		report_skip(name, this_case.denied ?: "no group of this kind applies here");
	} else if (defect) {
		report_defect(name, defect, showed);
	} else {
		report_result(name, true);
	}
	this_case.failures = 0;
	this_case.started = 0;
	this_case.denied = NULL;
}

void conclude(const char *name)
{
	conclude_defect(name, NULL, false);
}

bool allowed(const struct group *group)
{
	const char *denied = group_denied(group);

	this_case.denied = denied ?: this_case.denied;
	return !denied;
}

bool safe_to_enable(const struct group *group)
{
	for (const struct member *member = group->members; member < group->members + group->count;
	     member++) {
		/* QEMU 7.2 lacks the instruction that clears the branch history, and would oops. */
		if (member->branch_filter)
			return false;
		/* A storm of samples makes the kernel lower its sampling limit for everyone. */
		if (member->period && member->period < MIN_SAFE_PERIOD)
			return false;
	}
	return true;
}

void member_enable(const struct session *session, int index, bool enable)
{
	ioctl(session->fds[index], enable ? PERF_EVENT_IOC_ENABLE : PERF_EVENT_IOC_DISABLE, 0);
}

bool group_start(struct session *session, const struct group *group)
{
	struct verdict verdict;

	session_close(session);
	verdict = session_ask(session, group);
	if (verdict.error) {
		session_close(session);
		return !defect_explaining(platform()->model, group, verdict) &&
		       failure(group, "%s", VERDICT_TEXT(verdict));
	}
	member_enable(session, 0, true);
	this_case.started++;
	return true;
}

bool member_read(const struct session *session, int index, struct reading *reading)
{
	*reading = (struct reading){};
	return read(session->fds[index], reading, sizeof(*reading)) == sizeof(*reading);
}

static double now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

void spin(double seconds)
{
	for (double end = now() + seconds; now() < end;)
		;
}

double patience(void)
{
	bool in_vain = busy_at_start || failed_before || this_case.failures;

	return now() + (in_vain ? SHORT_PATIENCE : PATIENCE);
}

bool keep_waiting(double until)
{
	if (now() >= until)
		return false;
	spin(0.0005);
	return true;
}

bool group_runs(const struct session *session)
{
	const struct group *group = &session->open;
	struct reading reading;
	double until = 0;

	for (int i = 0; i < group->count; i++) {
		if (i && group->members[i].flags & MEMBER_DISABLED)
			continue;
		while (!member_read(session, i, &reading) || !reading.time_running) {
			until = until ?: patience();
			if (!keep_waiting(until))
				return failure(group, "it opened, but member %d never ran", i + 1);
		}
	}
	return true;
}
