// SPDX-License-Identifier: GPL-2.0-only
#include <err.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "device-tests/singles.h"
#include "device-tests/targets.h"
#include "lib/base/platform.h"
#include "lib/base/settings.h"
#include "lib/devices.h"
#include "lib/named_events.h"
#include "lib/report.h"
#include "model/notation/names.h"

/* A guest has these PMUs, and the core's, without any record. */
#define BUILT_IN_PMUS PERFS_OWN_PMUS " kprobe uprobe cs_etm"

struct target *targets;
int nr_targets;

void move_to_target(const struct target *target)
{
	int cpu = device_cpu(target->name);

	count_on_cpu(cpu < 0 ? 0 : cpu);
}

struct member pool_event(const struct pool *pool, int index)
{
	return pool->events[index % pool->nr_events];
}

void add_pool_events(struct group *group, const struct pool *pool, int count)
{
	for (int i = 0; i < count; i++)
		group_add(group, pool_event(pool, i));
}

struct group full_group(const struct target *target, const struct pool *pool)
{
	struct group group = { .cpu_wide = true };

	add_pool_events(&group, pool, pool->nr_counters);
	for_each_pool(other, target)
		if (other != pool && other->nr_counters != COUNTERS_UNLIMITED)
			add_pool_events(&group, other, other->nr_counters);
	return group;
}

static bool is_of_board(const char *name)
{
	return !word_listed(BUILT_IN_PMUS, name) && !device_is_core(name);
}

static const char *find_in_sysfs(const char *pattern)
{
	for (int i = 0; i < nr_devices(); i++) {
		const char *name = device_name(i);

		if (*pattern ? pattern_listed(pattern, name) : is_of_board(name))
			return name;
	}
	return NULL;
}

/* Makes it the target's problem that its PMU lacks a field in @terms. Returns false. */
static bool lacks_field(struct target *target, const char *terms)
{
	struct text problem = { target->problem, sizeof(target->problem), 0 };
	glob_t files;

	text_add(&problem, "%s lacks a field of \"%s\"; it has config, config1, config2",
		 target->name, terms);
	if (glob(text_add(TEXT(PATH_MAX), EVENT_SOURCES "/%s/format/*", target->name), 0, NULL,
		 &files))
		return false;
	for (size_t i = 0; i < files.gl_pathc; i++)
		text_add(&problem, ", %s", strrchr(files.gl_pathv[i], '/') + 1);
	globfree(&files);
	return false;
}

/* Makes a member of a record's @terms, and sees that it opens. If not, that is the target's problem. */
static bool take_event(struct target *target, struct member *event, const char *terms)
{
	struct group alone;
	int error;

	*event = (struct member){ .source = source_of_device(target->name) };
	if (!set_terms(target->name, event, terms))
		return lacks_field(target, terms);
	alone = group_of(*event);
	error = kernel_probe(&alone).error;
	if (error) {
		snprintf(target->problem, sizeof(target->problem), "%s gives %s", terms,
			 errno_name(error));
		target->culprit = *event;
	}
	return !error;
}

static bool take_pool(struct target *target, const struct described_pool *described)
{
	struct pool *pool = &target->pools[target->nr_pools++];

	pool->described = described;
	pool->nr_counters = (int)described->nr_counters;
	for (u64 i = 0; i < described->nr_events; i++)
		if (!take_event(target, &pool->events[pool->nr_events++], described->events[i]))
			return false;
	for (u64 i = 0; i < described->nr_conflicts; i++)
		if (!take_event(target, &pool->conflicts[pool->nr_conflicts++],
				described->conflicts[i]))
			return false;
	for (u64 i = 0; i < described->nr_selectors; i++)
		if (!field_mask(target->name, described->selectors[i].field))
			return lacks_field(target, described->selectors[i].field);
	return true;
}

/* Without events in the record, we take those of sysfs, or guessed ones, of which most copies fit. */
static void search_for_events(struct target *target)
{
	static struct device probed;
	struct pool *pool = &target->pools[target->nr_pools++];

	pool->described = &target->described.pools[0];
	device_probe(&probed, target->name, true, MAX_POOL_EVENTS);
	for (int i = 0; i < probed.nr_events; i++)
		if (probed.events[i].copies == probed.events[probed.nr_events - 1].copies)
			pool->events[pool->nr_events++] = probed.events[i].member;
	if (!pool->nr_events)
		snprintf(target->problem, sizeof(target->problem),
			 "no event of %s was found that opens (%s); give some in an events line",
			 target->name, errno_name(probed.error));
}

static void measure_pool(struct target *target, struct pool *pool)
{
	struct group events = { .cpu_wide = true };

	add_pool_events(&events, pool, COUNTERS_UNLIMITED);
	pool->nr_counters = singles_start(&events);
	singles_close();
	if (pool->nr_counters)
		return;
	snprintf(target->problem, sizeof(target->problem), "it opens, and does not run");
	target->culprit = pool->events[0];
}

/* If other PMUs have registered, the record's pmu line may be what is wrong. */
static void note_missing(struct target *target)
{
	struct text problem = { target->problem, sizeof(target->problem), 0 };
	const char *pattern = target->described.pattern;
	const char *separator = "; the board has ";

	text_add(&problem, "no PMU %s registered", *pattern ? pattern : "of this device");
	for (int i = 0; i < nr_devices(); i++) {
		if (is_of_board(device_name(i))) {
			text_add(&problem, "%s%s", separator, device_name(i));
			separator = ", ";
		}
	}
}

static void examine(struct target *target)
{
	const struct described_pmu *described = &target->described;

	if (!target->name) {
		note_missing(target);
		return;
	}
	move_to_target(target);
	if (!described->nr_pools)
		search_for_events(target);
	for (u64 i = 0; i < described->nr_pools; i++)
		if (!take_pool(target, &described->pools[i]))
			return;
	if (!target->problem[0] && target->pools[0].nr_counters == COUNTERS_UNKNOWN)
		measure_pool(target, &target->pools[0]);
}

/* Returns the records of the board, each in a target of its own, and sets *@count. */
static struct target *read_targets(int *count)
{
	FILE *file = fopen(GUEST_DESCRIBED_PMUS, "re");
	struct target *all;

	if (!file || !settings()->guest)
		report_skip_all("needs the devices of the runner's arm64-soc or arm64-server");
	fseek(file, 0, SEEK_END);
	*count = (int)(ftell(file) / sizeof(struct described_pmu));
	rewind(file);
	all = calloc(*count + 1, sizeof(*all));
	for (int i = 0; i < *count; i++)
		if (!all || fread(&all[i].described, sizeof(all[i].described), 1, file) != 1)
			err(EXIT_FAILURE, "cannot read " GUEST_DESCRIBED_PMUS);
	fclose(file);
	return all;
}

void find_targets(void)
{
	int count;

	targets = read_targets(&count);
	for (int i = 0; i < count; i++) {
		targets[i].name = find_in_sysfs(targets[i].described.pattern);
		if (!targets[i].name || !device_is_skipped(targets[i].name))
			targets[nr_targets++] = targets[i];
	}
	if (!nr_targets)
		report_skip_all("this guest has no system PMU to test");
	for (int i = 0; i < nr_targets; i++)
		examine(&targets[i]);
}
