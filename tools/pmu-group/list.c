// SPDX-License-Identifier: GPL-2.0-only
/* pmu-group list, and pmu-group table, which lists for programs. */
#include <fnmatch.h>
#include <string.h>

#include "model/notation/names.h"
#include "pmu-group/catalog.h"
#include "pmu-group/input.h"
#include "pmu-group/options.h"
#include "pmu-group/suggest.h"

static bool matches(const char *pattern, const struct named_code *event, const char *code)
{
	if (strpbrk(pattern, "*?["))
		return !fnmatch(pattern, event->name, FNM_CASEFOLD);
	return strcasestr(event->name, pattern) || !strcasecmp(code, pattern);
}

static bool list_event(const char *pattern, const struct named_code *event)
{
	const char *code = text_add(TEXT(24), "0x%llx", event->code);
	const char *name = text_add(TEXT(NOTATION_MAX_NAME + 16),
				    event->atom ? "cpu_atom/%s/" : "%s", event->name);

	if (!matches(pattern, event, code))
		return false;
	printf("%-40s %-16s %-9s  ", name, code, event->source);
	if (event->config1)
		printf("with config1=%#llx: ", event->config1);
	/* One event a line, for grep. */
	for (const char *c = event->text; *c; c++)
		putchar((unsigned char)*c < ' ' ? ' ' : *c);
	putchar('\n');
	return true;
}

static bool list_generic(const char *pattern, const char *name, struct member member)
{
	struct named_code event = { .name = name,
				    .text = "perf's generic event",
				    .source = FROM_DESCRIPTION };

	return member_is_core(&member) && member_code(&member, &event.code) &&
	       list_event(pattern, &event);
}

enum status list_command(void)
{
	const char *pattern = options.nr_arguments ? options.arguments[0] : "", *nearest;
	const struct named_code *names;
	int count = catalog_all(&names);
	bool any = false;

	for (const struct named_event *event = generic_events; event->name; event++)
		any |= list_generic(pattern, event->name,
				    (struct member)MEMBER(event->source, event->config));
	for (int i = 0; i < NR_CACHE_EVENTS; i++) {
		struct member member = cache_event(i);

		any |= list_generic(pattern, MEMBER_TEXT(&member), member);
	}
	for (int i = 0; i < count; i++)
		any |= list_event(pattern, &names[i]);
	catalog_note_missing();
	if (any)
		return STATUS_ACCEPTED;
	nearest = suggest_names(TEXT(SUGGESTIONS_SIZE), pattern);
	note("no event of %s matches '%s'%s%s", options.pmu->name, pattern,
	     *nearest ? "; the nearest names are: " : "", nearest);
	return STATUS_REFUSED;
}

enum status table_command(void)
{
	tables_print(stdout, catalog_read_tables(options.arguments[0]));
	return STATUS_ACCEPTED;
}
