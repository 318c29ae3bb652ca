// SPDX-License-Identifier: GPL-2.0-only
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "lib/programming.h"
#include "lib/settings.h"
#include "model/notation.h"

static u32 counter_of(const struct session *session, int index)
{
	struct perf_event_mmap_page *page = mmap(NULL, getpagesize(), PROT_READ, MAP_SHARED,
						 session->fds[index], 0);
	u32 counter;

	/* The member that has the ring cannot be mapped with another size. */
	if (page == MAP_FAILED)
		return session->ring ? session->ring->index : 0;
	counter = page->index;
	munmap(page, getpagesize());
	return counter;
}

void log_programming(const struct session *session, const struct registers *registers)
{
	const struct group *group = &session->open;

	printf("# " PROGRAMMED_LINE "%x %x", group->cpu_wide, registers->known);
	for (int reg = 0; reg < MAX_REGISTERS; reg++)
		printf(" %llx", registers->known & BIT(reg) ? registers->values[reg] : 0);
	for (int i = 0; i < group->count; i++)
		printf(" %x", member_is_core(&group->members[i]) ? counter_of(session, i) : 0);
	printf(" %s\n", group_text(group));
}
