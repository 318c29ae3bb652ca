// SPDX-License-Identifier: GPL-2.0-only
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "lib/clock.h"
#include "lib/fixes.h"
#include "lib/other_users.h"
#include "lib/platform.h"
#include "lib/report.h"
#include "lib/ring.h"
#include "lib/running.h"
#include "lib/work.h"
#include "model/notation.h"

#define MAX_FAILURES 3

/* Far longer than a turn at the PMU takes, even on a loaded host. */
#define LONG_WAIT 3.0
/* Once we know that waiting is likely to be in vain, or where the check will be tried again. */
#define SHORT_WAIT 0.05

/* How often a failure must come back, and in how many tries an unexplained one must not. */
#define CONFIRMATIONS 6
#define CLEAN_TRIES 12
#define MAX_DISTURBED_TRIES 40

/* For this long after a failure we watch for others, which is longer than most checks take. */
#define WATCH_SECONDS 0.01

/* What an attempt adds to, and so what is put back when one is thrown away. */
struct findings {
	int failures;
	bool certain;
	bool timed_out;
	u64 defects_showed[PMU_MAX_DEFECTS];
};

static struct findings found;

static struct {
	int started;
	int unchecked; /* attempts that another user kept from an answer */
	bool confirmed; /* an attempt has found its failure to be no one else's doing */
	bool refused_by_fix;
	const char *denied;
	const char *skipped;
	struct group groups[MAX_FAILURES];
	char reasons[MAX_FAILURES][1024];
} this_case;

static bool failed_before, will_try_again;

static __printf(2, 0) void add_failure(const struct group *group, const char *format, va_list args)
{
	int index = found.failures;

	if (index == MAX_FAILURES)
		return;
	found.failures++;
	this_case.groups[index].count = 0;
	if (group)
		group_copy(&this_case.groups[index], group);
	vsnprintf(this_case.reasons[index], sizeof(this_case.reasons[index]), format, args);
}

bool failure(const struct group *group, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	add_failure(group, format, args);
	va_end(args);
	return false;
}

bool certain_failure(const struct group *group, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	add_failure(group, format, args);
	va_end(args);
	found.certain = true;
	return false;
}

void skip_case(const char *reason)
{
	this_case.skipped = reason;
}

void defect_showed(const struct defect *defect)
{
	found.defects_showed[defect_index(platform()->core, defect)]++;
}

u64 times_showed(const struct defect *defect)
{
	return found.defects_showed[defect_index(platform()->core, defect)];
}

bool given_up(void)
{
	return found.failures == MAX_FAILURES || this_case.unchecked == MAX_FAILURES;
}

/* Whether the failure just now can be put down to the driver. */
static bool was_undisturbed(int try)
{
	/* Of uneven length, so that we do not fall in step with a user that comes at intervals. */
	double free = pmu_free_share(WATCH_SECONDS * (1 + 0.37 * (try % 5)));

	/* A user that is mostly away does not explain a long wait in vain. */
	return free == 1 || (found.timed_out && free > 0.75);
}

/* Tries until the failure is confirmed or cleared. Returns NULL, or who prevents both. */
static const char *try_again(void (*check)(const void *context), const void *context,
			     const struct findings *before)
{
	int needed = failed_before || this_case.confirmed ? 2 : CONFIRMATIONS;
	int confirmations = 0, clean = 0, disturbed = 0;

	for (int try = 0; confirmations < needed && !found.certain; try++) {
		const char *user = other_pmu_user();

		if (user)
			return user;
		found = *before;
		will_try_again = confirmations < needed - 1;
		check(context);
		if (found.failures == before->failures) {
			if (other_user_seen() || ++clean == CLEAN_TRIES)
				break;
		} else if (was_undisturbed(try)) {
			confirmations++;
		} else if (++disturbed == MAX_DISTURBED_TRIES) {
			return found.certain ? NULL : name_other_user();
		}
	}
	return NULL;
}

void attempt(void (*check)(const void *context), const void *context)
{
	struct findings before;
	const char *user;

	if (given_up())
		return;
	found.timed_out = false;
	found.certain = false;
	before = found;
	will_try_again = true;
	check(context);
	if (found.failures > before.failures && !found.certain && !alone_on_machine()) {
		user = try_again(check, context, &before);
		if (user) {
			found = before;
			this_case.skipped = user;
			this_case.unchecked++;
		}
	}
	will_try_again = false;
	this_case.confirmed |= found.failures > before.failures;
}

static void report_failures(const char *name)
{
	for (int i = 0; i < found.failures; i++) {
		if (this_case.groups[i].count)
			report_group(&this_case.groups[i]);
		report_detail("wrong", "%s", this_case.reasons[i]);
	}
	report_rerun_program();
	failed_before = true;
	report_result(name, false);
}

void conclude_defect(const char *name, const struct defect *defect, bool showed)
{
	/* A failure from outside any attempt() cannot be tried again. */
	const char *user = found.failures && !this_case.confirmed && !found.certain ?
				   other_pmu_user() :
				   NULL;

	if (found.failures && !user)
		report_failures(name);
	else if (user || this_case.skipped)
		report_skip(name, user ?: this_case.skipped);
	else if (!this_case.started && !(defect && this_case.refused_by_fix))
		report_skip(name, this_case.denied ?: "no group of this kind applies here");
	else if (defect)
		report_defect(name, defect, showed);
	else
		report_result(name, true);
	found.failures = 0;
	found.certain = false;
	memset(&this_case, 0, offsetof(typeof(this_case), groups));
}

void conclude(const char *name)
{
	conclude_defect(name, NULL, false);
}

void leave_out(const char *reason)
{
	this_case.denied = reason;
}

bool allowed(const struct group *group)
{
	const char *denied = group_denied(group);

	this_case.denied = denied ?: this_case.denied;
	return !denied;
}

bool member_ioctl(const struct session *session, int index, unsigned long request,
		  unsigned long argument)
{
	return !ioctl(session->fds[index], request, argument) ||
	       certain_failure(&session->open, "ioctl %d on member %d fails: %m",
			       (int)_IOC_NR(request), index + 1);
}

void member_enable(const struct session *session, int index, bool enable)
{
	member_ioctl(session, index, enable ? PERF_EVENT_IOC_ENABLE : PERF_EVENT_IOC_DISABLE, 0);
}

int member_join(struct session *session, struct member member)
{
	struct group larger;

	group_copy(&larger, &session->open);
	group_add(&larger, member);
	return session_ask(session, &larger).error;
}

bool member_map(struct session *session, int index)
{
	session->ring = ring_map(session->fds[index]);
	return session->ring ||
	       certain_failure(&session->open, "cannot map member %d: %m", index + 1);
}

void member_close(struct session *session, int index)
{
	close(session->fds[index]);
	session->fds[index] = -1;
}

bool group_open(struct session *session, const struct group *group)
{
	struct judgement judged;
	struct verdict verdict;

	session_close(session);
	verdict = session_ask(session, group);
	if (!verdict.error) {
		this_case.started++;
		return true;
	}
	session_close(session);
	judged = judge_here(group, (struct verdict){ group->count, 0 }, verdict);
	this_case.refused_by_fix |= judged.kind == JUDGED_FIXED;
	if (judged.kind == JUDGED_WRONG)
		certain_failure(group, "%s", VERDICT_TEXT(verdict));
	return false;
}

bool group_start(struct session *session, const struct group *group)
{
	return group_open(session, group) && member_ioctl(session, 0, PERF_EVENT_IOC_ENABLE, 0);
}

bool member_read(const struct session *session, int index, struct reading *reading)
{
	ssize_t length;

	*reading = (struct reading){};
	length = read(session->fds[index], reading, sizeof(*reading));
	if (length < 0)
		certain_failure(&session->open, "cannot read member %d: %m", index + 1);
	else if (length && length != sizeof(*reading))
		certain_failure(&session->open, "reading member %d gave %zd bytes", index + 1,
				length);
	return length == sizeof(*reading);
}

void spin(double seconds)
{
	for (double end = seconds_now() + seconds; seconds_now() < end;)
		run_instructions(4096);
}

double poll_deadline(void)
{
	return seconds_now() + SHORT_WAIT;
}

bool still_in_time(double until)
{
	double late = seconds_now() - until;

	if (late > LONG_WAIT || (late > 0 && (failed_before || found.failures ||
					      (will_try_again && !alone_on_machine())))) {
		found.timed_out = true;
		return false;
	}
	return true;
}

bool keep_waiting(double until)
{
	if (!still_in_time(until))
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
		for (;;) {
			if (!member_read(session, i, &reading))
				return failure(group,
					       "it opened, but member %d is in the error state",
					       i + 1);
			if (reading.time_running)
				break;
			until = until ?: poll_deadline();
			if (!keep_waiting(until))
				return failure(group, "it opened, but member %d never ran", i + 1);
		}
	}
	return true;
}
