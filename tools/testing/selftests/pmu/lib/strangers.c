// SPDX-License-Identifier: GPL-2.0-only
#include "lib/base/fixes.h"
#include "lib/base/platform.h"
#include "lib/devices.h"
#include "lib/scenario.h"
#include "lib/strangers.h"
#include "model/notation/names.h"

/*
 * The kernel schedules a group on one hardware PMU, so it must refuse a member of a second. It did
 * not before commit bf480f938566.
 */
static bool refuses_sibling(const struct group *own, struct member stranger)
{
	struct group both = *own;
	int error;

	group_add(&both, stranger);
	if (!group_permitted(&both) || !group_open(sessions, own))
		return true;
	error = member_join(sessions, stranger);
	session_close(sessions);
	return expect_errno(&both, "member 2", error, EINVAL);
}

/*
 * The core refuses this too, but only after the driver has looked at the group. One that checks only
 * the leader's PMU then reads the stranger's fields as its own.
 */
static bool refuses_to_follow(const struct group *own, struct member stranger)
{
	struct group twin = {
		.count = 2,
		.cpu_wide = own->cpu_wide,
		.members = { SOFTWARE(PERF_COUNT_SW_DUMMY), own->members[0] },
	};
	struct group group = twin;
	struct verdict verdict;

	group.members[1] = stranger;
	group_add(&group, own->members[0]);
	/* Some PMUs follow no software leader. If either of these does not, there is no such group. */
	if (group_denied(&group) || kernel_probe(&twin).error)
		return true;
	verdict = kernel_probe(&group);
	return verdict.opened < 2 || expect_errno(&group, "member 3", verdict.error, EINVAL);
}

bool refuses_stranger(const struct group *own, struct member stranger)
{
	const struct group alone = { .count = 1,
				     .cpu_wide = own->cpu_wide,
				     .members = { stranger } };

	if (!group_permitted(&alone))
		return true;
	if (kernel_probe(&alone).error) {
		leave_out_group("the two PMUs do not count on one CPU");
		return true;
	}
	return refuses_sibling(own, stranger) && refuses_to_follow(own, stranger);
}

/* Returns the known defect of a driver that is here and takes such events, or NULL. */
static const struct defect *known_taker(void)
{
	const struct defect *defect = NULL;

	for (int i = 0; i < nr_devices() && !defect; i++) {
		const struct group group = {
			.count = 1,
			.members = { MEMBER(source_of_device(device_name(i)), 0) },
		};

		defect = known_bug_explaining(&group, TAKES_OTHER_TYPES);
	}
	return defect;
}

/* Any errno but ENOENT also ends the kernel's search, so the driver that owns an event never sees it. */
bool unowned_type_is_refused(struct group group)
{
	bool holds;

	group.members[0].source = source_of_device("unowned");
	if (!group_permitted(&group))
		return true;
	case_note_group_opened();
	blame_failures_on(known_taker());
	holds = expect_errno(&group, "opening it", kernel_probe(&group).error, ENOENT);
	group.members[0].period = LONG_PERIOD;
	holds = holds && expect_errno(&group, "opening it", kernel_probe(&group).error, ENOENT);
	blame_failures_on(NULL);
	return holds;
}
