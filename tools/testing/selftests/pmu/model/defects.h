/* SPDX-License-Identifier: GPL-2.0-only */
/* Known driver defects. The descriptions say what is right; these say what Linux does. */
#ifndef PMU_MODEL_DEFECTS_H
#define PMU_MODEL_DEFECTS_H

#include "model/registers.h"

struct defect {
	const char *name;
	const char *text;

	/*
	 * Optional: the first releases with its fix, for release_has_fix(). On those it fails.
	 * A stable series that is not listed may lack the fix.
	 */
	const char *fixed_in;

	/* A group that shows it, by which the tests tell XFAIL from XPASS. */
	const char *reproducer;

	/*
	 * For a defect in perf_event_open's answer: whether it shows at member @index, given
	 * that the members before it have opened. If so the driver answers @error, or opens the
	 * member if that is 0. @pmu is NULL on a PMU without a description.
	 */
	bool (*triggers)(const struct pmu *pmu, const struct group *group, int index);
	int error;

	/*
	 * Optional, where a driver could fix the defect by refusing what the description accepts:
	 * whether such a fix may refuse member @index, given that the members before it have opened.
	 */
	bool (*may_refuse)(const struct pmu *pmu, const struct group *group, int index);

	/* For a defect in the control registers: whether it spoils this accepted group. */
	bool (*misprograms)(const struct pmu *pmu, const struct group *group,
			    const struct solution *solution);
	/*
	 * The field that it concerns; whether it is at work, and the value that the
	 * driver writes.
	 */
	const char *field;
	bool (*writes)(const struct register_field *field, const struct counted *counted,
		       u64 *value);

	/*
	 * For a driver that takes an event for something else, as by giving it other counters:
	 * changes a core member's inputs to what the driver makes of it.
	 */
	void (*misreads)(const struct pmu *pmu, const struct member *member, u64 inputs[NR_INPUTS]);
	const char *hides; /* optional: a rule that no group gets as far as, while it is there */
	bool of_atom; /* on a hybrid, the reproducer is for cpu_atom */
};

/* Whether it changes what perf_event_open answers. */
static inline bool defect_has_verdicts(const struct defect *defect)
{
	return defect->triggers || defect->misreads;
}

/* Goes through the known defects of a PMU. */
#define for_each_defect(defect, pmu)                                                  \
	for (const struct defect *const *defect##_at = (pmu)->known_defects, *defect; \
	     defect##_at && (defect = *defect##_at); defect##_at++)

/* Its place among them. */
int defect_index(const struct pmu *pmu, const struct defect *defect);

/* Every known defect in turn, then NULL. One that several PMUs have comes once for each. */
const struct defect *defect_at(int index);

const struct defect *defect_find(const char *name);

void defect_reproducer(const struct pmu *pmu, const struct defect *defect, struct group *group);

/* Whether one of them changes what perf_event_open answers. */
bool has_verdict_defects(const struct pmu *pmu);

/*
 * The first defect by which a driver comes to @seen, where that is not the model's verdict.
 * NULL unless known defects account for every difference between the two.
 */
const struct defect *defect_explaining(const struct pmu *pmu, const struct group *group,
				       struct verdict seen);

/* The verdict of a driver that has every known defect. Returns the first to show, or NULL. */
const struct defect *defect_predict(const struct pmu *pmu, const struct group *group,
				    struct verdict *verdict);

/* Whether a driver that misreads some of the members refuses the group. */
bool misreading_refuses(const struct pmu *pmu, const struct group *group);

/* The defect by which a driver writes exactly @value to a field for these members, or NULL. */
const struct defect *defect_writing(const struct pmu *pmu, const struct counted *counted,
				    const struct register_field *field, u64 value);

/* Whether a defect with a .field gives some member of the group a value that it did not ask for. */
bool defect_spoils(const struct defect *defect, const struct pmu *pmu, const struct group *group,
		   const struct solution *solution);

#endif
