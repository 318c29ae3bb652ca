// SPDX-License-Identifier: GPL-2.0-only
#include <stdlib.h>
#include <string.h>

#include "pmu-group/catalog.h"
#include "pmu-group/input.h"
#include "pmu-group/options.h"
#include "pmu-group/suggest.h"

static __attribute__((noreturn)) void give_up(const struct parser *parser)
{
	const char *nearest;

	if (!parser->unknown_name[0])
		exit(STATUS_BAD_INPUT);
	catalog_note_missing();
	nearest = suggest_names(TEXT(SUGGESTIONS_SIZE), parser->unknown_name);
	if (*nearest)
		die("the nearest names on %s are: %s", options.pmu->name, nearest);
	die("no name is near; see pmu-group list --pmu %s", options.pmu->name);
}

static void read_all(struct group_file *file,
		     void (*visit)(void *context, const struct typed_group *typed), void *context)
{
	struct typed_group typed = { .file = file };
	bool any = false;
	int found;

	while ((found = group_file_next(file, &typed.group)) > 0) {
		typed.group.cpu_wide = options.cpu_wide;
		visit(context, &typed);
		any = true;
	}
	if (found < 0)
		give_up(&file->parser);
	if (!any)
		die("%s holds no event", file->name);
	group_file_close(file);
}

void input_read(void (*visit)(void *context, const struct typed_group *typed), void *context)
{
	static struct group_file file;
	static char name[32];

	catalog_prepare();
	file.parser.pmu = options.pmu;
	file.parser.lookup = catalog_lookup;
	for (int i = 0; i < options.nr_arguments; i++) {
		snprintf(name, sizeof(name), "argument %d", i + 1);
		if (!group_file_open_text(&file, name, options.arguments[i]))
			exit(STATUS_BAD_INPUT);
		read_all(&file, visit, context);
	}
	for (int i = 0; i < options.nr_files; i++) {
		if (!group_file_open(&file, options.files[i]))
			exit(STATUS_BAD_INPUT);
		read_all(&file, visit, context);
	}
}

bool has_braces(const struct typed_group *typed)
{
	return typed->file->parser.group.start != typed->file->parser.members[0].start;
}

bool member_is_named(const struct typed_group *typed, int index)
{
	return typed->file->parser.parts[index].name.length;
}

const char *member_origin(const struct typed_group *typed, int index)
{
	if (member_is_named(typed, index))
		return catalog_find(text_add(TEXT(NOTATION_MAX_NAME), "%.*s",
					     SPAN_OF(typed, parts[index].name)))
			->source;
	return typed->group.members[index].source == SOURCE_RAW ? "as typed" : FROM_DESCRIPTION;
}

bool member_code(const struct member *member, u64 *code)
{
	*code = member->config;
	return !member_is_core(member) || !pmu_code(options.pmu, member, code);
}
