// SPDX-License-Identifier: GPL-2.0-only
#include <ctype.h>
#include <perfmon/pfmlib.h>
#include <stdlib.h>
#include <string.h>

#include "pmu-group/catalog.h"
#include "pmu-group/options.h"

static struct named_code *names;
static int nr_names;
static bool loaded;

static int position_of(const char *name)
{
	int low = 0, high = nr_names;

	while (low < high) {
		int middle = (low + high) / 2;

		if (strcasecmp(names[middle].name, name) < 0)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

static bool is_at(int position, const char *name)
{
	return position < nr_names && !strcasecmp(names[position].name, name);
}

/* Of two rows with one name the first counts, as it does in libpfm4. */
static void add(const char *name, u64 code, const char *text, const char *source)
{
	int at = position_of(name);

	if (is_at(at, name))
		return;
	names = grown(names, nr_names, sizeof(*names));
	memmove(&names[at + 1], &names[at], (nr_names++ - at) * sizeof(*names));
	names[at] = (struct named_code){ name, code, text ?: "", source };
}

static void add_aliases(void)
{
	for (const struct alias *alias = options.pmu->aliases; alias && alias->name; alias++)
		add(alias->name, alias->code, alias->text, FROM_DESCRIPTION);
}

static void add_libpfm_table(const char *table)
{
	/* Otherwise it offers only the PMU that it runs on. */
	setenv("LIBPFM_FORCE_PMU", table, 1);
	if (pfm_initialize() != PFM_SUCCESS)
		die("libpfm4 does not start");
	for (int id = 0; id < PFM_PMU_MAX; id++) {
		pfm_pmu_info_t pmu = { .size = sizeof(pmu) };

		if (pfm_get_pmu_info(id, &pmu) != PFM_SUCCESS || strcmp(pmu.name, table) != 0)
			continue;
		for (int i = pmu.first_event; i != -1; i = pfm_get_event_next(i)) {
			pfm_event_info_t event = { .size = sizeof(event) };

			if (pfm_get_event_info(i, PFM_OS_NONE, &event) == PFM_SUCCESS)
				add(event.name, event.code, event.desc, "libpfm4");
		}
	}
}

void catalog_use_tables(const struct tables *tables)
{
	loaded = true;
	add_aliases();
	for (int i = 0; i < tables->count; i++) {
		const struct table_entry *entry = &tables->entries[i];

		if (!entry->expression && !entry->unit)
			add(entry->name, entry->code, entry->text, "perf JSON");
	}
}

static void load(void)
{
	static struct tables tables;

	if (loaded)
		return;
	if (options.events) {
		tables_read(&tables, options.events);
		catalog_use_tables(&tables);
		return;
	}
	loaded = true;
	add_aliases();
	if (options.pmu->libpfm_name)
		add_libpfm_table(options.pmu->libpfm_name);
}

int catalog_all(const struct named_code **all)
{
	load();
	*all = names;
	return nr_names;
}

const struct named_code *catalog_find(const char *name)
{
	int at;

	load();
	at = position_of(name);
	return is_at(at, name) ? &names[at] : NULL;
}

bool catalog_lookup(void *context, const char *name, u64 *code)
{
	const struct named_code *found = catalog_find(name);

	(void)context;
	if (found)
		*code = found->code;
	return found;
}

/* The length of a name without _ALT or _ALT2 at its end. */
static size_t stem_length(const char *name)
{
	size_t length = strlen(name), end = length;

	while (end && isdigit((unsigned char)name[end - 1]))
		end--;
	return end > 4 && !strncasecmp(name + end - 4, "_ALT", 4) ? end - 4 : length;
}

int catalog_alternatives(u64 code, u64 *codes, int max)
{
	const char *name = NULL;
	int count = 0;
	size_t stem;

	load();
	for (int i = 0; i < nr_names && !name; i++)
		if (names[i].code == code)
			name = names[i].name;
	if (!name)
		return 0;
	stem = stem_length(name);
	for (int i = 0; i < nr_names && count < max; i++)
		if (names[i].code != code && !strncasecmp(names[i].name, name, stem) &&
		    stem_length(names[i].name) == stem)
			codes[count++] = names[i].code;
	return count;
}
