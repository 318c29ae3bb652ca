// SPDX-License-Identifier: GPL-2.0-only
#include <dirent.h>
#include <fnmatch.h>
#include <jansson.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "lib/settings.h"
#include "model/text.h"
#include "pmu-group/foreign.h"
#include "pmu-group/tables.h"
#include "pmu-group/util.h"

struct place {
	const char *path;
	size_t number;
	const json_t *object;
	const struct pmu *pmu;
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

/* x86 tables give the parts of a code one by one. */
static u64 fields_at(const struct place *place)
{
	static const char *const keys[][2] = {
		{ "UMask", "umask" },
		{ "CounterMask", "cmask" },
		{ "EdgeDetect", "edge" },
		{ "Invert", "inv" },
	};
	u64 code = 0, value;

	for (size_t i = 0; i < ARRAY_SIZE(keys); i++) {
		const struct field *field = pmu_field(place->pmu, keys[i][1]);
		const char *text = string_at(place, keys[i][0]);

		if (!text)
			continue;
		if (!field)
			refuse_foreign(place->path, place->pmu, "entry %zu has %s", place->number,
				       keys[i][0]);
		if (!number_from_text(text, &value) || value > FIELD_GET(field->mask, ~0ULL))
			die("%s: entry %zu: %s is '%s', not a number up to %#llx", place->path,
			    place->number, keys[i][0], text, FIELD_GET(field->mask, ~0ULL));
		code |= FIELD_PREP(field->mask, value);
	}
	return code;
}

static void add_entry(struct tables *tables, const struct place *place, const char *file)
{
	struct table_entry entry = { .file = file };
	const char *key;
	json_t *value;

	json_object_foreach((json_t *)place->object, key,
			    value) if (is_foreign_key(key, json_string_value(value)))
		refuse_foreign(place->path, place->pmu, "entry %zu has %s %s", place->number, key,
			       json_string_value(value) ?: "");
	entry.code = fields_at(place);
	entry.name = string_at(place, "EventName");
	if (entry.name) {
		entry.unit = string_at(place, "Unit");
		if (entry.unit && !strcasecmp(entry.unit, "cpu"))
			entry.unit = NULL;
		entry.code = entry.unit ? 0 : entry.code | code_at(place, entry.name);
	} else {
		entry.name = string_at(place, "MetricName");
		entry.expression = string_at(place, "MetricExpr");
		entry.threshold = string_at(place, "MetricThreshold");
		entry.constraint = string_at(place, "MetricConstraint");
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

static int compare_with(const struct table_entry *entry, const char *name, bool metric)
{
	return !!entry->expression - metric ?: strcasecmp(entry->name, name);
}

static int by_name(const void *a, const void *b, void *entries)
{
	int first = *(const int *)a, second = *(const int *)b;
	const struct table_entry *other = (struct table_entry *)entries + second;

	return compare_with((struct table_entry *)entries + first, other->name, other->expression) ?:
		       first - second;
}

static void index_names(struct tables *tables)
{
	tables->by_name = allocated(calloc(tables->count, sizeof(*tables->by_name)));
	for (int i = 0; i < tables->count; i++)
		tables->by_name[i] = i;
	qsort_r(tables->by_name, tables->count, sizeof(*tables->by_name), by_name, tables->entries);
}

const struct table_entry *tables_find(const struct tables *tables, const char *name, bool metric)
{
	const struct table_entry *found = NULL;

	for (int low = 0, high = tables->count; low < high;) {
		int middle = (low + high) / 2;
		const struct table_entry *entry = &tables->entries[tables->by_name[middle]];
		int order = compare_with(entry, name, metric);

		found = order ? found : entry;
		if (order < 0)
			low = middle + 1;
		else
			high = middle;
	}
	return found;
}

void tables_read(struct tables *tables, const char *folder, const struct pmu *pmu)
{
	struct dirent **files;
	int count = scandir(folder, &files, is_table, alphasort);

	if (count < 0)
		die("cannot read the folder %s: %m", folder);
	refuse_foreign_folder(folder, pmu);
	*tables = (struct tables){ .files = allocated(json_array()) };
	for (int i = 0; i < count; i++) {
		const char *path = text_add(TEXT(PATH_MAX), "%s/%s", folder, files[i]->d_name);
		json_t *root = load(path);

		json_array_append_new(tables->files, root);
		for (size_t n = 0; n < json_array_size(root); n++)
			add_entry(tables,
				  &(struct place){ path, n + 1, json_array_get(root, n), pmu },
				  files[i]->d_name);
	}
	free(files);
	if (!tables->count)
		die("%s has no .json file with events or metrics; name the folder of one PMU, such as pmu-events/arch/powerpc/power10",
		    folder);
	refuse_foreign_events(folder, pmu, tables);
	index_names(tables);
}
