// SPDX-License-Identifier: GPL-2.0-only
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "model/event_table.h"

#define SELECT_AND_UMASK GENMASK_ULL(15, 0)

static bool take_number(char **line, u64 *value)
{
	char *word = strsep(line, " "), *end = word;

	if (word)
		*value = strtoull(word, &end, 16);
	return end != word && !*end;
}

static bool parse_line(struct listed_event *event, char *line)
{
	u64 counters;

	event->name = strsep(&line, " ");
	event->unit = strsep(&line, " ");
	if (!take_number(&line, &event->member.config) ||
	    !take_number(&line, &event->member.config1) || !take_number(&line, &counters))
		return false;
	event->counters = counters;
	event->text = line ?: "";
	event->member.flags = strcmp(event->unit, "cpu_atom") ? 0 : MEMBER_ATOM;
	event->member.source = event->member.flags || !strcmp(event->unit, "cpu") ? SOURCE_RAW :
										    SOURCE_NONE;
	return true;
}

int event_table_parse(struct event_table *table, char *text)
{
	int lines = 1, number = 0;

	for (const char *end = text; (end = strchr(end, '\n')); end++)
		lines++;
	*table = (struct event_table){ .events = calloc(lines, sizeof(*table->events)) };
	for (char *line; (line = strsep(&text, "\n"));) {
		struct listed_event *event = &table->events[table->count];
		const struct listed_event **first;

		number++;
		line += strspn(line, " \t");
		*strchrnul(line, '\r') = '\0';
		if (!*line || *line == '#')
			continue;
		if (!table->events || !parse_line(event, line))
			return number;
		table->count++;
		if (!event->member.source)
			continue;
		if (++table->nr_core != table->count)
			return number;
		first = &table->by_select[!!event->member.flags][(u8)event->member.config];
		event->same_select = *first;
		*first = event;
	}
	return 0;
}

const struct listed_event *event_table_find(const struct event_table *table, const char *name,
					    u32 atom)
{
	for (int i = 0; table && i < table->nr_core; i++)
		if (table->events[i].member.flags == atom &&
		    !strcasecmp(table->events[i].name, name))
			return &table->events[i];
	return NULL;
}

u32 event_table_counters(const struct event_table *table, u64 code, u32 atom, bool *listed)
{
	const struct listed_event *event = table ? table->by_select[!!atom][(u8)code] : NULL;
	u32 exact = 0, plain = 0, same_umask = 0, same_select = 0;

	for (; event; event = event->same_select) {
		u32 general = event->counters & LISTED_GENERAL;
		u64 config = event->member.config;

		exact |= config == code ? event->counters : 0;
		plain |= config == (code & SELECT_AND_UMASK) ? general : 0;
		same_umask |= (config ^ code) & SELECT_AND_UMASK ? 0 : general;
		same_select |= general;
	}
	*listed = exact || same_umask;
	return exact ?: plain ?: same_umask ?: same_select;
}
