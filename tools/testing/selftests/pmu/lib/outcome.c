// SPDX-License-Identifier: GPL-2.0-only
/* This file keeps the outcome of the case in progress. outcome.h explains its policy of retries. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "lib/base/event.h"
#include "lib/base/fixes.h"
#include "lib/base/platform.h"
#include "lib/other_users.h"
#include "lib/outcome.h"
#include "lib/report.h"
#include "lib/sample_rate.h"

/* A case stops after this many failures, or this many checks that another user has blocked. */
#define MAX_FAILURES 3

/* A failure is real once it has come back this often on an idle PMU. */
#define CONFIRMATIONS 6
/* After one real failure the program has failed anyway, so later ones get fewer retries. */
#define LATER_CONFIRMATIONS 2
/* With no other user in sight, a failure is cleared only by this many good retries. */
#define CLEAN_TRIES 12
/* After this many failures beside another user, we stop hoping for an undisturbed retry. */
#define MAX_DISTURBED_TRIES 40

/* After a failure we watch for other users for this long, which is longer than most checks take. */
#define WATCH_SECONDS 0.01
/*
 * Each retry watches for 37% of that longer than the one before, in a cycle of five. The lengths
 * are uneven so that we do not fall in step with a user that comes at regular intervals.
 */
#define WATCH_GROWTH 0.37
#define WATCH_CYCLE 5

/* A user that leaves the PMU idle for more than this share of the time explains no timeout. */
#define MOSTLY_IDLE 0.75

/* This is what one try of a check adds to. To discard a try, the earlier copy is put back. */
struct findings {
	int failures;
	bool certain; /* fail_case_at_once() was called */
	bool timed_out;
	const struct defect *excused; /* the known defect that a failure was put down to */
	u64 defects_showed[PMU_MAX_DEFECTS];
};

static struct findings found;

/* The first found.failures of these are in use. */
static struct failure {
	struct group group; /* empty if the failure names none */
	char reason[1024];
} failures[MAX_FAILURES];

/* The first sign of found.excused, for a report of that bug. Its reason is empty if none was given. */
static struct failure evidence;

/* This is the rest of what we know about the case. It is kept across tries. */
static struct {
	int groups_opened;
	bool confirmed; /* a check has failed, and no other user explains it */
	bool refused_by_fix;
	const char *left_out; /* the reason given to leave_out_group() */
	const char *skipped; /* the reason given to skip_case() */

	int checks_blocked; /* how many checks got no answer because of another user */
	const char *blocked_by; /* who that user is */
	bool uses_core;
	struct group device_event; /* one of the case's events on another PMU, if it has any */

	const struct defect *blamed; /* what blame_failures_on() names now */
	const struct defect *last_blamed; /* the last defect that it named */
	const struct defect *overdue; /* was blamed for a failure, but this release has its fix */
} this_case;

static bool earlier_case_failed;
static bool will_retry; /* a failure of the try in progress is not the last word */

static __printf(3, 0) void describe_failure(struct failure *failure, const struct group *group,
					    const char *format, va_list args)
{
	failure->group.count = 0;
	if (group)
		group_copy(&failure->group, group);
	vsnprintf(failure->reason, sizeof(failure->reason), format, args);
}

static __printf(2, 0) void add_failure(const struct group *group, const char *format, va_list args)
{
	if (this_case.blamed) {
		if (!fix_is_due(this_case.blamed)) {
			if (found.excused != this_case.blamed)
				describe_failure(&evidence, group, format, args);
			found.excused = this_case.blamed;
			return;
		}
		this_case.overdue = this_case.blamed;
	}
	if (found.failures < MAX_FAILURES)
		describe_failure(&failures[found.failures++], group, format, args);
}

bool fail_case(const struct group *group, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	add_failure(group, format, args);
	va_end(args);
	return false;
}

bool fail_case_at_once(const struct group *group, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	add_failure(group, format, args);
	va_end(args);
	found.certain = true;
	return false;
}

void blame_failures_on(const struct defect *defect)
{
	this_case.blamed = defect;
	if (defect)
		this_case.last_blamed = defect;
}

bool is_known_bug(const struct group *group, enum symptom symptom)
{
	const struct defect *bug = known_bug_explaining(group, symptom);

	if (bug && bug != found.excused) {
		found.excused = bug;
		evidence = (struct failure){ .group = *group };
	}
	return bug;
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

void leave_out_group(const char *reason)
{
	this_case.left_out = reason;
}

bool group_permitted(const struct group *group)
{
	const char *denied = group_denied(group);

	if (denied)
		leave_out_group(denied);
	return !denied;
}

bool has_given_up(void)
{
	return found.failures == MAX_FAILURES || this_case.checks_blocked == MAX_FAILURES ||
	       cases_are_blocked();
}

bool case_has_reason_to_stop(void)
{
	if (found.failures || found.excused || cases_are_blocked())
		return true;
	return this_case.skipped || this_case.left_out || this_case.refused_by_fix;
}

void case_note_pmus_used(const struct group *group)
{
	for (int i = 0; i < group->count; i++) {
		const struct member *member = &group->members[i];

		if (member_is_core(member))
			this_case.uses_core = true;
		/* The sources from NR_SOURCES on are the PMUs that were found in sysfs. */
		if (member->source >= NR_SOURCES)
			this_case.device_event = (struct group){
				.count = 1,
				.cpu_wide = group->cpu_wide,
				.members = { *member },
			};
	}
}

void case_note_group_opened(void)
{
	this_case.groups_opened++;
}

void case_note_refused_by_fix(void)
{
	this_case.refused_by_fix = true;
}

void case_note_timeout(void)
{
	found.timed_out = true;
}

bool case_can_wait_briefly(void)
{
	if (earlier_case_failed || found.failures)
		return true;
	return will_retry && !alone_on_machine();
}

/*
 * Returns who keeps counters of the PMU that the case needs, or NULL. For the core PMU, it first
 * waits for them to go.
 */
static const char *blocking_user(void)
{
	if (this_case.uses_core)
		return other_pmu_user();
	if (this_case.device_event.count)
		return other_device_user(&this_case.device_event);
	return NULL;
}

/* Watches the PMU after retry number @try has failed. Returns whether no one else is to blame. */
static bool was_undisturbed(int try)
{
	double seconds = WATCH_SECONDS * (1 + WATCH_GROWTH * (try % WATCH_CYCLE));
	double idle_share;

	if (!this_case.uses_core)
		return true;
	idle_share = pmu_idle_share(seconds);
	if (found.timed_out)
		return idle_share > MOSTLY_IDLE;
	return idle_share == 1;
}

static void run_check(void (*check)(const void *context), const void *context)
{
	struct findings before = found;

	out_of_files = false;
	check(context);
	if (ran_out_of_files()) {
		found = before;
		skip_case(TOO_FEW_FILES);
	}
	blame_failures_on(NULL);
	restore_sample_rate();
}

/*
 * Retries a check that has failed, until the failure is confirmed or cleared. It then returns NULL,
 * and leaves the findings of the last try. If another user prevents both, it returns who that is.
 */
static const char *retry(void (*check)(const void *context), const void *context,
			 const struct findings *before)
{
	int confirmations = 0, clean = 0, disturbed = 0;
	int needed = CONFIRMATIONS;

	if (earlier_case_failed || this_case.confirmed)
		needed = LATER_CONFIRMATIONS;
	for (int try = 0; confirmations < needed && !found.certain; try++) {
		const char *user = blocking_user();

		if (user)
			return user;
		found = *before;
		will_retry = confirmations + 1 < needed;
		run_check(check, context);

		if (found.failures == before->failures) {
			clean++;
			if (clean == CLEAN_TRIES || (this_case.uses_core && other_user_seen()))
				break;
		} else if (was_undisturbed(try)) {
			confirmations++;
		} else {
			disturbed++;
			if (disturbed == MAX_DISTURBED_TRIES && !found.certain)
				return name_other_user();
		}
	}
	return NULL;
}

void run_case_with_retry(void (*check)(const void *context), const void *context)
{
	const char *user = NULL;
	struct findings before;

	if (has_given_up())
		return;
	found.timed_out = false;
	found.certain = false;
	before = found;

	will_retry = true;
	run_check(check, context);
	if (found.failures > before.failures && !found.certain && !alone_on_machine())
		user = retry(check, context, &before);
	will_retry = false;

	if (user) {
		found = before;
		this_case.blocked_by = user;
		this_case.checks_blocked++;
	} else if (found.failures > before.failures) {
		this_case.confirmed = true;
	}
}

static void report_failure(const struct failure *failure)
{
	if (failure->group.count)
		report_group(&failure->group);
	if (failure->reason[0])
		report_detail("wrong", "%s", failure->reason);
}

static void report_excused(const char *name)
{
	report_failure(&evidence);
	report_defect(name, found.excused, true);
}

static void report_failures(const char *name)
{
	for (int i = 0; i < found.failures; i++)
		report_failure(&failures[i]);
	if (this_case.overdue)
		report_overdue_fix(this_case.overdue);
	report_rerun_program();
	earlier_case_failed = true;
	report_result(name, false);
}

/* Skips a case that another @user kept from an answer. On the core PMU, that fails --require. */
static void report_other_user(const char *name, const char *user)
{
	if (this_case.uses_core && platform()->core)
		report_blocked(name, platform()->core->family, user);
	else
		report_skip(name, user);
}

static void report_failed_case(const char *name)
{
	const char *user = NULL;

	/* A failure from outside run_case_with_retry() was not retried, so look for a user now. */
	if (!this_case.confirmed && !found.certain)
		user = blocking_user();
	if (user)
		report_other_user(name, user);
	else
		report_failures(name);
}

static void print_result(const char *name, const struct defect *defect, bool showed)
{
	/* A case about a defect also has its answer if a fix refuses each of its groups. */
	bool tested = this_case.groups_opened || (defect && this_case.refused_by_fix);

	if (found.failures)
		report_failed_case(name);
	else if (this_case.blocked_by)
		report_other_user(name, this_case.blocked_by);
	else if (this_case.skipped)
		report_skip(name, this_case.skipped);
	else if (found.excused)
		report_excused(name);
	else if (!tested)
		report_skip(name, this_case.left_out ?: "no group of this kind applies here");
	else if (defect)
		report_defect(name, defect, showed);
	else if (this_case.last_blamed)
		report_defect(name, this_case.last_blamed, false);
	else
		report_result(name, true);
}

void report_case_defect(const char *name, const struct defect *defect, bool showed)
{
	if (!report_if_blocked(name))
		print_result(name, defect, showed);

	/* Start the next case. found.defects_showed[] counts over the whole program. */
	found.failures = 0;
	found.certain = false;
	found.excused = NULL;
	memset(&this_case, 0, sizeof(this_case));
}

void report_case(const char *name)
{
	report_case_defect(name, NULL, false);
}
