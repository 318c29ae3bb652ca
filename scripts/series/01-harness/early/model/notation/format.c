// SPDX-License-Identifier: GPL-2.0-only
/* Writing groups of raw events in perf's notation. */
#include "model/notation.h"

const char *group_text(const struct group *group)
{
	static char buffer[GROUP_TEXT_SIZE];
	struct text text = { .string = buffer, .size = sizeof(buffer) };

	text_append(&text, "{");
	for (int i = 0; i < group->count; i++)
		text_add(&text, "%sr%llx", i ? "," : "", group->members[i].config);
	return text_append(&text, "}");
}
