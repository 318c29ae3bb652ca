/* SPDX-License-Identifier: GPL-2.0-only */
/* What a PMU's control registers must hold while an accepted group runs. */
#ifndef PMU_MODEL_REGISTERS_H
#define PMU_MODEL_REGISTERS_H

#include "model/solver.h"

#define MAX_REGISTERS 5

enum register_field_kind {
	FIELD_PER_COUNTER, /* holds bits of the code of the event on that counter, else 0 */
	FIELD_SHARED, /* holds what each member that matches .users asks, else .idle */
	FIELD_IF_USED, /* holds .value if some member matches .users, else .idle */
	FIELD_IF_COUNTERS, /* holds .value if one of .counters is in use, else .idle */
};

struct register_field {
	const char *name;
	int reg; /* index in the list of names */
	u64 mask; /* in the register; for FIELD_PER_COUNTER, that of the first counter */
	enum register_field_kind kind;

	/* The bits that a member asks for, and how the register holds them if not as such. */
	enum rule_input rule_input;
	u64 from;
	u64 (*encode)(u64 value);

	struct match users;
	const struct match *cleared_by; /* optional: a member like this makes the field 0 */
	u32 counters;
	int stride; /* how many bits lower the field of each next counter is */
	u64 value, idle;
};

struct register_map {
	const char *names[MAX_REGISTERS]; /* as in sysfs; NULL for one that the PMU lacks */
	const struct register_field *fields;
};

struct registers {
	u64 values[MAX_REGISTERS];
	u32 known; /* those that could be read */
};

/* The members of an accepted group that hold a counter, with the codes that the solver chose. */
struct counted {
	int count;
	bool cpu_wide;
	int members[PMU_MAX_COUNTERS];
	u64 inputs[PMU_MAX_COUNTERS][NR_INPUTS];
};

/* A field that holds something other than it must. */
struct wrong_field {
	const struct register_field *field;
	int counter; /* for FIELD_PER_COUNTER, else NO_COUNTER */
	int member; /* who needs it, or -1 */
	u64 wanted, got;
};

#define MAX_WRONG_FIELDS 32

void counted_init(struct counted *counted, const struct pmu *pmu, const struct group *group,
		  const struct solution *solution);

const struct register_field *register_field_find(const struct pmu *pmu, const char *name);

/* What a member asks of the field, whether or not it is one of its users. */
u64 field_asked(const struct register_field *field, const u64 inputs[NR_INPUTS]);

/* Whether some member of the group makes the field 0. */
bool field_cleared(const struct register_field *field, const struct counted *counted);

/* Whether a member has a claim on a FIELD_SHARED in this group. */
bool field_needed(const struct register_field *field, const struct counted *counted, int index);

/*
 * Lists the fields that are wrong under whichever valid choice of codes and counters fits the
 * registers best, and returns how many. The driver is free to choose.
 */
int registers_check(const struct pmu *pmu, const struct counted *counted,
		    const struct registers *registers, struct wrong_field wrong[MAX_WRONG_FIELDS]);

#endif
