// SPDX-License-Identifier: GPL-2.0-only
#include <dirent.h>
#include <fnmatch.h>
#include <jansson.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "lib/settings.h"
#include "model/text.h"
#include "pmu-group/tables.h"
#include "pmu-group/util.h"

struct place {
	const char *path;
	size_t number;
	const json_t *object;
};

static const char *string_at(const struct place *place, const char *key)
{
	const json_t *value = json_object_get(place->object, key);

	if (!value || json_is_null(value))
		return NULL;
	if (!json_is_string(value))
		die("%s: entry %zu: %s must be a string", place->path, place->number, key);
	return json_string_length(value) ? json_string_value(value) : NULL;
}

static u64 code_at(const struct place *place, const char *name)
{
	const char *code = string_at(place, "EventCode") ?: string_at(place, "ConfigCode");
	u64 value;

	if (!code)
		die("%s: entry %zu: %s has no EventCode", place->path, place->number, name);
	if (!number_from_text(code, &value))
		die("%s: entry %zu: the EventCode of %s is '%s', not a number such as 0x100fc",
		    place->path, place->number, name, code);
	return value;
}

static void add_entry(struct tables *tables, const struct place *place, const char *file)
{
	struct table_entry entry = { .file = file };

	entry.name = string_at(place, "EventName");
	if (entry.name) {
		entry.unit = string_at(place, "Unit");
		if (entry.unit && !strcasecmp(entry.unit, "cpu"))
			entry.unit = NULL;
		entry.code = entry.unit ? 0 : code_at(place, entry.name);
	} else {
		entry.name = string_at(place, "MetricName");
		entry.expression = string_at(place, "MetricExpr");
		if (!entry.name || !entry.expression)
			die("%s: entry %zu: expected an EventName, or a MetricName and a MetricExpr",
			    place->path, place->number);
	}
	entry.text = string_at(place, "BriefDescription") ?: "";
	tables->entries = grown(tables->entries, tables->count, sizeof(entry));
	tables->entries[tables->count++] = entry;
}

static json_t *load(const char *path)
{
	FILE *stream = fopen(path, "re");
	json_error_t error;
	json_t *root;

	/* Editors on Windows add a BOM, which is no JSON. */
	if (!stream || (fscanf(stream, "\xef\xbb\xbf") == EOF && ferror(stream)))
		die("cannot read %s: %m", path);
	root = json_loadf(stream, JSON_REJECT_DUPLICATES, &error);
	fclose(stream);
	if (!root)
		die("%s: line %d, column %d: %s", path, error.line, error.column, error.text);
	if (!json_is_array(root))
		die("%s: expected an array of events or metrics", path);
	return root;
}

static int is_table(const struct dirent *entry)
{
	/* The other file describes groups of metrics, for perf list. */
	return !fnmatch("*.json", entry->d_name, FNM_PERIOD | FNM_CASEFOLD) &&
	       strcmp(entry->d_name, "metricgroups.json") != 0;
}

void tables_read(struct tables *tables, const char *folder)
{
	struct dirent **files;
	int count = scandir(folder, &files, is_table, alphasort);

	if (count < 0)
		die("cannot read the folder %s: %m", folder);
	*tables = (struct tables){ .files = allocated(json_array()) };
	for (int i = 0; i < count; i++) {
		const char *path = text_add(TEXT(PATH_MAX), "%s/%s", folder, files[i]->d_name);
		json_t *root = load(path);

		json_array_append_new(tables->files, root);
		for (size_t n = 0; n < json_array_size(root); n++)
			add_entry(tables, &(struct place){ path, n + 1, json_array_get(root, n) },
				  files[i]->d_name);
	}
	free(files);
	if (!tables->count)
		die("%s has no .json file with events or metrics; name the folder of one PMU, such as pmu-events/arch/powerpc/power10",
		    folder);
}
