// SPDX-License-Identifier: GPL-2.0-only
#include <ctype.h>
#include <dirent.h>
#include <unistd.h>
#include <fnmatch.h>
#include <jansson.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "lib/settings.h"
#include "model/text.h"
#include "model/arm64/pmuv3.h"
#include "model/x86/intel.h"
#include "pmu-group/cpus.h"
#include "pmu-group/foreign.h"
#include "pmu-group/tables.h"
#include "pmu-group/util.h"
#include "pmu-group/words.h"

/* Those of Linux 6.12's and 7.3's tables, some of which misspell their descriptions. */
#define KNOWN_KEYS                                                                                  \
	"AggregationMode AnyThread ArchStdEvent *Descri* Compat ConfigCode Counter CounterMask "    \
	"CountersNum* Data_LA DefaultMetricgroupName DefaultShowEvents Deprecated EdgeDetect "      \
	"EnAllCores EnAllSlices Errata EventCode EventName EventidCode Experimental FCMask Filter " \
	"Invert MSRIndex MSRValue MetricConstraint MetricExpr MetricGroup MetricName "              \
	"MetricThreshold MetricgroupNoGroup NodeType PEBS PerPkg PortMask RdWrMask "                \
	"RetirementLatency* SampleAfterValue ScaleUnit SliceId ThreadMask UMask Unit"

/* Far more different keys than that. Beyond them there has been warning enough. */
#define MAX_KEYS 256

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

/* Of several, as in the "0xB7, 0xBB" of an event with two codes, the first. 0 if there is none. */
static u64 number_at(const struct place *place, const char *key, u64 max)
{
	const char *text = string_at(place, key) ?: "0";
	u64 value;

	if (!number_from_text(text_add(TEXT(32), "%.*s", (int)strcspn(text, ","), text), &value) ||
	    value > max)
		die("%s: entry %zu: the %s of %s is '%s', not a number up to %#llx", place->path,
		    place->number, key, string_at(place, "EventName") ?: "this entry", text, max);
	return value;
}

/* x86 tables give the parts of a code one by one. */
static u64 code_at(const struct place *place, const char *name)
{
	static const char *const keys[][2] = {
		{ "UMask", "umask" }, { "CounterMask", "cmask" }, { "EdgeDetect", "edge" },
		{ "Invert", "inv" },  { "AnyThread", "any" },
	};
	const struct field *select = pmu_field(place->pmu, "event");
	u64 mask = place->pmu->derive ? select->mask : ~0ULL, code;

	if (!string_at(place, "EventCode") && !string_at(place, "ConfigCode") &&
	    !string_at(place, "Counter"))
		die("%s: entry %zu: %s has no EventCode", place->path, place->number, name);
	code = string_at(place, "EventCode") ?
		       field_spread(mask,
				    number_at(place, "EventCode", field_gather(mask, ~0ULL))) :
		       number_at(place, "ConfigCode", ~0ULL);
	for (size_t i = 0; i < ARRAY_SIZE(keys); i++) {
		const struct field *field = pmu_field(place->pmu, keys[i][1]);

		if (!string_at(place, keys[i][0]))
			continue;
		if (!field)
			refuse_foreign(place->path, place->pmu, "entry %zu has %s", place->number,
				       keys[i][0]);
		code |= FIELD_PREP(field->mask,
				   number_at(place, keys[i][0], FIELD_GET(field->mask, ~0ULL)));
	}
	return code;
}

/*
 * Reads "0,1,2,3", "0-3" or "Fixed counter 1". An uncore's "FIXED" gives none, and so does a
 * free-running counter, which is not shared.
 */
static u32 counters_at(const struct place *place, const char *unit)
{
	const char *whole = string_at(place, "Counter") ?: "", *text = whole;
	bool fixed = !strncasecmp(text, "Fixed", strlen("Fixed"));
	u32 counters = 0;

	if (unit && (fixed || strstr(unit, "free_running")))
		return 0;
	if (!strncasecmp(text, "Fixed counter", strlen("Fixed counter")))
		text += strlen("Fixed counter");
	while (*text) {
		unsigned int first, last;
		int length = 0;

		if (sscanf(text, "%3u %n", &first, &length) != 1)
			break;
		last = first;
		text += length;
		if (sscanf(text, "- %3u %n", &last, &length) == 1)
			text += length;
		if (first > last || last >= (fixed ? 4 : 8))
			die("%s: entry %zu: the Counter of %s is '%s', but a PMU here has at most counters 0-7, and fixed counters 0-3",
			    place->path, place->number, string_at(place, "EventName"), whole);
		counters |= GENMASK_ULL(last, first) * (fixed ? LISTED_FIXED(0) : 1);
		if (*text != ',')
			break;
		text++;
	}
	if (*text)
		die("%s: entry %zu: the Counter of %s is '%s', not a list such as 0,1 or 0-3, nor a Fixed counter N",
		    place->path, place->number, string_at(place, "EventName"), whole);
	return counters;
}

/* perf opens the events of two fixed counters by the codes that general counters take too. */
static void use_general_code(struct table_entry *entry)
{
	if (!strcasecmp(entry->name, "INST_RETIRED.ANY"))
		entry->member.config = INTEL_INSTRUCTIONS;
	else if (entry->counters == LISTED_FIXED(1))
		entry->member.config = INTEL_CYCLES | (entry->member.config & INTEL_ANY_THREAD);
	else
		return;
	entry->counters = 0;
}

/* The PMU's folder in sysfs, without its number. NULL for a core PMU. */
static const char *unit_at(const struct place *place)
{
	static const char *const names[][2] = {
		{ "CBO", "uncore_cbox" },
		{ "L3PMC", "amd_l3" },
		{ "DFPMC", "amd_df" },
		{ "UMCPMC", "amd_umc" },
	};
	const char *unit = string_at(place, "Unit");
	char *name;

	if (!unit || !strcasecmp(unit, "cpu") || word_listed("cpu_core cpu_atom", unit))
		return NULL;
	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		if (!strcmp(unit, names[i][0]))
			return names[i][1];
	if (place->pmu->derive != intel_derive)
		return unit;
	name = formatted("uncore_%s", unit);
	for (char *c = name; *c; c++)
		*c = (char)tolower((unsigned char)*c);
	return name;
}

static void append(struct tables *tables, const struct table_entry *entry)
{
	tables->entries = grown(tables->entries, tables->count, sizeof(*entry));
	tables->entries[tables->count++] = *entry;
}

static void add_event(struct tables *tables, const struct place *place, struct table_entry entry)
{
	entry.unit = unit_at(place);
	entry.counters = counters_at(place, entry.unit);
	if (!entry.unit) {
		entry.member.config = code_at(place, entry.name);
		entry.member.config1 = number_at(place, "MSRValue", ~0ULL);
	} else if (entry.counters) {
		/* Each box has its own further fields, none of which chooses the counter. */
		entry.member.config = (u8)number_at(place, "EventCode", ~0ULL) |
				      (u8)number_at(place, "UMask", ~0ULL) << 8;
	}
	if (!entry.unit && entry.counters > LISTED_GENERAL)
		use_general_code(&entry);
	append(tables, &entry);
}

static void add_entry(struct tables *tables, const struct place *place, const char *file)
{
	bool atom = !strcmp(string_at(place, "Unit") ?: "", "cpu_atom");
	struct table_entry entry = {
		.file = file,
		.object = place->object,
		.name = string_at(place, "EventName"),
		.text = string_at(place, "BriefDescription") ?: "",
		.member = RAW(0, .flags = atom ? MEMBER_ATOM : 0),
	};
	bool is_event = entry.name;

	if (is_event)
		add_event(tables, place, entry);
	entry.name = string_at(place, "MetricName");
	entry.expression = string_at(place, "MetricExpr") ?: "";
	entry.threshold = string_at(place, "MetricThreshold");
	entry.constraint = string_at(place, "MetricConstraint");
	entry.groups = string_at(place, "MetricGroup") ?: "";
	entry.loose_in = string_at(place, "MetricgroupNoGroup") ?: "";
	if (entry.name)
		append(tables, &entry);
	else if (!is_event && !json_object_get(place->object, "CountersNumGeneric"))
		die("%s: entry %zu: expected an EventName, or a MetricName and a MetricExpr",
		    place->path, place->number);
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

const struct table_entry *tables_find(const struct tables *tables, const char *name, bool metric,
				      u32 atom)
{
	const struct table_entry *found = NULL;
	int low = 0;

	for (int high = tables->count; low < high;) {
		int middle = (low + high) / 2;

		if (compare_with(&tables->entries[tables->by_name[middle]], name, metric) < 0)
			low = middle + 1;
		else
			high = middle;
	}
	for (; low < tables->count; low++) {
		const struct table_entry *entry = &tables->entries[tables->by_name[low]];

		if (compare_with(entry, name, metric))
			break;
		if (entry->member.flags == atom)
			return entry;
		found = found ?: entry;
	}
	return found;
}

/* An Arm core's entries refer by name to the architecture's, which lie two folders up. */
static void complete_from_standard(const struct place *place, const char *folder)
{
	const char *name = string_at(place, "ArchStdEvent");
	const struct table_entry *known;
	static struct tables standard;

	if (!name)
		return;
	if (!standard.files) {
		const char *beside = text_add(TEXT(PATH_MAX), "%s/../../common-and-microarch.json",
					      folder);

		tables_read(&standard,
			    access(beside, F_OK) ?
				    installed_path(TEXT(PATH_MAX), pmuv3_pmu.tables) :
				    text_add(TEXT(PATH_MAX), "%s/../..", folder),
			    &pmuv3_pmu);
	}
	known = tables_find(&standard, name, false, 0) ?: tables_find(&standard, name, true, 0);
	if (!known)
		die("%s: entry %zu: the architecture has no event or metric %s", place->path,
		    place->number, name);
	json_object_update_missing((json_t *)place->object, (json_t *)known->object);
}

/* As in perf, the case of a key matters. */
static bool is_known_key(const char *key)
{
	char patterns[] = KNOWN_KEYS;

	for (char *rest = patterns; rest;)
		if (!fnmatch(strsep(&rest, " "), key, 0))
			return true;
	return false;
}

static void check_keys(const struct place *place)
{
	static struct words seen;
	const char *key;
	json_t *value;

	json_object_foreach((json_t *)place->object, key, value)
	{
		if (is_foreign_key(place->pmu, key, json_string_value(value)))
			refuse_foreign(place->path, place->pmu, "entry %zu has %s %s",
				       place->number, key, json_string_value(value) ?: "");
		if (seen.count == MAX_KEYS || words_have(&seen, key))
			continue;
		words_add(&seen, key);
		if (!is_known_key(key))
			note("warning: %s: entry %zu: the key %s is unknown, and is ignored wherever it stands",
			     place->path, place->number, key);
	}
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
		json_t *root = load(path), *name = allocated(json_string_nocheck(files[i]->d_name));

		json_array_append_new(tables->files, root);
		json_array_append_new(tables->files, name);
		free(files[i]);
		for (size_t n = 0; n < json_array_size(root); n++) {
			const struct place place = { path, n + 1, json_array_get(root, n), pmu };

			check_keys(&place);
			complete_from_standard(&place, folder);
			add_entry(tables, &place, json_string_value(name));
		}
	}
	free(files);
	if (!tables->count)
		die("%s has no .json file with events or metrics; name the folder of one PMU, such as pmu-events/arch/powerpc/power10",
		    folder);
	refuse_foreign_events(folder, pmu, tables);
	index_names(tables);
}

static void print_word(FILE *stream, const char *word, char lowest)
{
	for (; *word; word++)
		putc((unsigned char)*word < lowest ? lowest == ' ' ? ' ' : '_' : *word, stream);
}

void tables_print(FILE *stream, const struct tables *tables)
{
	for (int outside = 0; outside <= 1; outside++) {
		for (const struct table_entry *entry = tables->entries;
		     entry < tables->entries + tables->count; entry++) {
			if (entry->expression || !!entry->unit != outside)
				continue;
			print_word(stream, entry->name, '!');
			putc(' ', stream);
			print_word(stream,
				   entry->unit		       ?:
					   entry->member.flags ? "cpu_atom" :
								 "cpu",
				   '!');
			fprintf(stream, " %llx %llx %x ", entry->member.config,
				entry->member.config1, entry->counters);
			print_word(stream, outside ? "" : entry->text, ' ');
			putc('\n', stream);
		}
	}
}
