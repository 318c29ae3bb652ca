/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The model does not predict the answers of some known defects: those that only older kernels have,
 * and those of PMUs that have no description. Such a defect only says which events it concerns,
 * and in which way it shows. known/driver_bugs.c lists them.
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
};

/*
 * Returns which of the first three symptoms a wrong verdict shows. Returns 0 if it is right, or if
 * its errno is not one by which a driver refuses an event.
 */
enum symptom verdict_symptom(struct verdict expected, struct verdict got);

struct driver_bug {
	/* If it has a .reproducer, a kernel on which that shows no symptom has the fix. */
	struct defect defect;
	enum symptom symptoms;

	/* Each of these is optional, and narrows the events that it concerns. */
	const char *pmus; /* the machine must have one of these PMUs */
	const char *devices; /* patterns of their PMU's name in sysfs; the core PMU unless set */
	bool (*concerns)(const struct member *member);
};

/* The list ends with a NULL name. */
extern const struct driver_bug driver_bugs[];

/* Whether the group has the events that the bug needs in order to show this @symptom. */
bool bug_concerns(const struct driver_bug *bug, const struct group *group, enum symptom symptom);

#endif
