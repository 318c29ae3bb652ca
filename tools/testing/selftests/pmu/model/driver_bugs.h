/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The model does not predict the answers of some known defects: those that only older kernels have,
 * and those of PMUs that have no description. Such a defect only says which events it concerns,
 * and in which way it shows. known/ lists them.
 */
#ifndef PMU_MODEL_DRIVER_BUGS_H
#define PMU_MODEL_DRIVER_BUGS_H

#include "model/defects.h"

/* The ways in which a bug can show. */
enum symptom {
	OPENS_TOO_MUCH = 1 << 0, /* a member opens that must be refused */
	REFUSES_TOO_MUCH = 1 << 1, /* a member is refused that must open */
	OTHER_ERRNO = 1 << 2, /* the right member is refused, with the wrong errno */
	NEVER_RUNS = 1 << 3, /* a group with several events of one PMU opens, and does not run */
	WRONG_REGISTER = 1 << 4, /* the defect's .field has the wrong value */
	UNLIKE_TABLE = 1 << 5, /* more or fewer copies open than perf's table has counters for */
	COUNTS_WITHOUT_ROOM = 1 << 6, /* a member counts as its group fails to get on the PMU */
	IGNORES_THROTTLING = 1 << 7, /* a throttled event takes further samples */
	/* Each of these breaks one of the laws about counts. */
	LARGE_GROUP_MISREAD = 1 << 8, /* one of more than GROUP_MAX_MEMBERS cannot be read whole */
	COUNTS_WHILE_DISABLED = 1 << 9,
	DEPENDS_ON_READS = 1 << 10,
	FAILED_CALL_COUNTS = 1 << 11,
	TAKES_OTHER_TYPES = 1 << 12, /* it opens an event that is not of its PMU */
	/* Only the runner's device tests can see these, since they know the hardware. */
	DOES_NOT_PROBE = 1 << 13,
	OPENS_NOTHING = 1 << 14,
	ONE_COUNTER_OPENS_NOTHING = 1 << 15,
	RUNS_TOO_FEW = 1 << 16,
	RUNS_WITHOUT_COUNTER = 1 << 17,
	REFUSES_WHEN_BUSY = 1 << 18, /* an event is refused while others hold the counters */
	TAKES_CONFLICT = 1 << 19,
	TAKES_TASK = 1 << 20,
	TAKES_PERIOD = 1 << 21,
	LEAKS_COUNTER = 1 << 22,
	WRONG_SELECTOR = 1 << 23, /* a counter is set to count another event */
	WRONG_COUNT = 1 << 24,
	WRONG_AFTER_RESTART = 1 << 25,
	STOPS_WITH_CPU = 1 << 26, /* an event stops when its PMU's CPU goes offline */
	STOPS_OFF_CPUMASK = 1 << 27, /* or when another does, on which it was opened */
	STALE_CPUMASK = 1 << 28,
	OPENS_TWO_TOO_MANY = 1 << 29,
	/* This is REFUSES_TOO_MUCH, with an errno that mostly means that others hold the counters. */
	REFUSES_WITH_ENOSPC = 1 << 30,
};

/*
 * Returns the symptom that a wrong verdict shows. Returns 0 if it is right, or if its errno is not
 * one by which a driver refuses an event.
 */
enum symptom verdict_symptom(struct verdict expected, struct verdict got);

struct driver_bug {
	/* If it has a .reproducer, a kernel on which that shows no symptom has the fix. */
	struct defect defect;
	enum symptom symptoms;

	/* Each of these is optional, and narrows the events or groups that it concerns. */
	const char *pmus; /* the machine must have one of these PMUs */
	const char *devices; /* patterns of their PMU's name in sysfs; the core PMU unless set */
	bool (*concerns)(const struct member *member);
	bool (*needs)(const struct group *group);
};

/* Each list ends with a NULL name. */
extern const struct driver_bug driver_bugs[], system_pmu_bugs[];

/* Returns each entry of both lists in turn as @index goes up from 0, and then NULL. */
const struct driver_bug *driver_bug_at(int index);

/* Whether the group has the events that the bug needs in order to show this @symptom. */
bool bug_concerns(const struct driver_bug *bug, const struct group *group, enum symptom symptom);

#endif
