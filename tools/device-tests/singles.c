// SPDX-License-Identifier: GPL-2.0-only
#include <sys/ioctl.h>
#include <unistd.h>

#include "device-tests/singles.h"
#include "lib/running.h"

struct session singles[GROUP_MAX_MEMBERS];

struct group group_of(struct member event)
{
	return (struct group){ .count = 1, .cpu_wide = true, .members = { event } };
}

int single_start(struct session *session, struct member event)
{
	const struct group alone = group_of(event);
	int error;

	session_close(session);
	error = session_ask(session, &alone).error;
	if (!error)
		ioctl(session->fds[0], PERF_EVENT_IOC_ENABLE, 0);
	return error;
}

int single_start_pinned(struct session *session, struct member event)
{
	event.flags |= MEMBER_PINNED;
	return single_start(session, event);
}

/* A CPU-wide event gets its counter while it is being enabled, or not at all, so we need not wait. */
bool is_counting(const struct session *session, int index)
{
	struct reading before, after;

	if (index >= session->open.count)
		return false;
	/* An event in the error state reads as the end of a file. */
	if (read(session->fds[index], &before, sizeof(before)) != sizeof(before) ||
	    read(session->fds[index], &after, sizeof(after)) != sizeof(after))
		return false;
	return after.time_running > before.time_running;
}

u64 count_of(const struct session *session, int index)
{
	struct reading reading = {};

	member_read(session, index, &reading);
	return reading.count;
}

int singles_start(const struct group *events)
{
	for (int i = 0; i < events->count; i++)
		if (single_start_pinned(&singles[i], events->members[i]) ||
		    !is_counting(&singles[i], 0))
			return i;
	return events->count;
}

void singles_close(void)
{
	for (int i = GROUP_MAX_MEMBERS - 1; i >= 0; i--)
		session_close(&singles[i]);
}
