// SPDX-License-Identifier: GPL-2.0-only
/* These functions decide whether an entry of driver_bugs[] can account for a wrong result. */
#include "model/driver_bugs.h"
#include "model/judge.h"
#include "model/notation/names.h"

const struct driver_bug *driver_bug_at(int index)
{
	const struct driver_bug *const lists[] = { driver_bugs, system_pmu_bugs };

	for (size_t i = 0; i < ARRAY_SIZE(lists); i++)
		for (const struct driver_bug *bug = lists[i]; bug->defect.name; bug++)
			if (index-- == 0)
				return bug;
	return NULL;
}

static bool is_of_concerned_pmu(const struct driver_bug *bug, const struct member *member)
{
	if (bug->devices)
		return pattern_listed(bug->devices, source_name(member->source));
	return member_is_core(member);
}

static bool member_is_concerned(const struct driver_bug *bug, const struct member *member)
{
	if (!is_of_concerned_pmu(bug, member))
		return false;
	return !bug->concerns || bug->concerns(member);
}

/* Whether a member before @index is of the same PMU, and is concerned too. */
static bool has_earlier_rival(const struct driver_bug *bug, const struct group *group, int index)
{
	const struct member *member = &group->members[index];

	for (int i = 0; i < index; i++) {
		const struct member *earlier = &group->members[i];

		if (!member_is_concerned(bug, earlier))
			continue;
		/* The core PMU has several sources. */
		if (earlier->source == member->source || member_is_core(member))
			return true;
	}
	return false;
}

bool bug_concerns(const struct driver_bug *bug, const struct group *group, enum symptom symptom)
{
	/* A driver that does not check groups still counts any one event, so it takes two. */
	bool needs_two_events = bug->symptoms & NEVER_RUNS;

	if (!(bug->symptoms & symptom) || (bug->needs && !bug->needs(group)))
		return false;
	for (int i = 0; i < group->count; i++) {
		if (!member_is_concerned(bug, &group->members[i]))
			continue;
		if (!needs_two_events || has_earlier_rival(bug, group, i))
			return true;
	}
	return false;
}

enum symptom verdict_symptom(struct verdict expected, struct verdict got)
{
	if (got.opened > expected.opened)
		return OPENS_TOO_MUCH;
	if (got.opened < expected.opened && got.error == ENOSPC)
		return REFUSES_WITH_ENOSPC;
	if (!is_refusal(got.error) || verdict_equal(got, expected))
		return 0;
	return got.opened < expected.opened ? REFUSES_TOO_MUCH : OTHER_ERRNO;
}
