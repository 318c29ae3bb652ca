// SPDX-License-Identifier: GPL-2.0-only
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "lib/large_group.h"
#include "lib/outcome.h"
#include "lib/read_format.h"

/* These are left for the rest of the program. */
#define SPARE_DESCRIPTORS 16

/* What a read of the leader gives. */
struct whole_reading {
	u64 nr, time_enabled, time_running;
	u64 counts[LARGE_GROUP_MAX];
};

static int most_members(void)
{
	struct rlimit files;

	getrlimit(RLIMIT_NOFILE, &files);
	files.rlim_cur = files.rlim_max;
	setrlimit(RLIMIT_NOFILE, &files);
	if (files.rlim_cur < LARGE_GROUP_MAX + SPARE_DESCRIPTORS)
		return (int)files.rlim_cur - SPARE_DESCRIPTORS;
	return LARGE_GROUP_MAX;
}

void large_group_open(struct large_group *group, const struct group *one, int wanted)
{
	int most = most_members();
	struct event leader, sibling;
	struct group pair;

	group_copy(&group->one, one);
	group_copy(&pair, one);
	group_add(&pair, one->members[0]);
	member_event(&pair, 0, &leader);
	leader.attr.read_format = PERF_FORMAT_GROUP | FORMAT_TIMES;
	member_event(&pair, 1, &sibling);
	sibling.attr.read_format = 0;

	case_note_pmus_used(one);
	group->lacks_files = false;
	for (group->count = 0; group->count < wanted && group->count < most; group->count++) {
		struct event *event = group->count ? &sibling : &leader;

		event_open_with_group(event, group->count ? leader.fd : -1);
		if (event->fd < 0)
			return;
		group->fds[group->count] = event->fd;
	}
	group->lacks_files = group->count < wanted;
}

void large_group_close(struct large_group *group)
{
	if (group->count)
		ioctl(group->fds[0], PERF_EVENT_IOC_DISABLE, 0);
	/* The kernel starts any sibling that outlives its leader. */
	while (group->count)
		close(group->fds[--group->count]);
}

static bool read_sibling(const struct large_group *group, int index, u64 *count)
{
	if (read(group->fds[index], count, sizeof(*count)) == sizeof(*count))
		return true;
	return fail_case(&group->one, "of %d such members, number %d cannot be read: %m",
			 group->count, index + 1);
}

static bool read_whole(const struct large_group *group, struct whole_reading *whole)
{
	if (read(group->fds[0], whole, sizeof(*whole)) < 0)
		return fail_case(&group->one, "%d such members open, but reading them gives %s",
				 group->count, errno_name(errno));
	if (whole->nr != (u64)group->count)
		return fail_case(&group->one, "%d such members open, but a read lists %llu",
				 group->count, whole->nr);
	return true;
}

bool large_group_reads_whole(struct large_group *group, void (*pass_time)(void))
{
	static struct whole_reading whole;
	static u64 before[LARGE_GROUP_MAX];
	const int last = group->count - 1;
	u64 latest = 0, after;

	case_note_group_opened();
	ioctl(group->fds[0], PERF_EVENT_IOC_ENABLE, 0);
	for (int i = 1; i <= last; i++)
		if (!read_sibling(group, i, &before[i]))
			return false;
	pass_time();
	if (!read_sibling(group, last, &latest))
		return false;
	if (!read_whole(group, &whole))
		return false;
	/* A driver that checks no group runs no large one. But a small one must tell something. */
	if (!whole.time_running && group->count <= 2) {
		skip_case("its group did not get on the PMU, so has no counts to compare");
		return false;
	}

	/* The last was read last. If its counter has moved since, an old count for another is stale. */
	group->has_moved = latest > before[last];
	for (int i = 1; i <= last; i++) {
		u64 least = group->has_moved ? before[i] + 1 : before[i];

		if (!read_sibling(group, i, &after))
			return false;
		if (whole.counts[i] < least || whole.counts[i] > after)
			return fail_case(
				&group->one,
				"of %d such members, number %d reads %llu with the group, but alone %llu before and %llu after",
				group->count, i + 1, whole.counts[i], before[i], after);
	}
	return true;
}
