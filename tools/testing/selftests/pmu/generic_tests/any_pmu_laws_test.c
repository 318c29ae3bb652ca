// SPDX-License-Identifier: GPL-2.0-only
/* Finds the PMUs in sysfs, and tries the laws of lib/laws.c on each. */
#include <err.h>
#include <fnmatch.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>

#include "lib/cpus.h"
#include "lib/laws.h"
#include "lib/platform.h"
#include "lib/report.h"
#include "lib/scenario.h"
#include "lib/settings.h"

/* One event of a PMU in one scope, found before the plan is printed. */
struct found {
	const char *name;
	struct group group;
	int cpu;
	bool is_hardware;
};

static struct device device;
static struct session *const first = sessions, *const second = sessions + 1;
static struct found *list;
static int nr_found;

/* Sysfs does not say so, but only a hardware event can be kept out by an exclusive one. */
static bool is_hardware(const struct group *event)
{
	struct reading reading;
	struct group group;
	bool runs[2];

	for (int exclusive = 0; exclusive <= 1; exclusive++) {
		group_copy(&group, event);
		group.members[0].flags |= MEMBER_PINNED | MEMBER_ENABLED;
		runs[exclusive] = !session_ask(first, &group).error;
		group.members[0].flags |= exclusive ? MEMBER_EXCLUSIVE : 0;
		runs[exclusive] &= !session_ask(second, &group).error &&
				   member_read(second, 0, &reading);
		session_close(second);
		session_close(first);
	}
	return runs[false] && !runs[true];
}

static bool are_two_pmus(const struct found *a, const struct found *b)
{
	return a != b && a->is_hardware && b->is_hardware && a->group.cpu_wide == b->group.cpu_wide;
}

/* Each with the next such PMU, as a large server has too many pairs. */
static const struct found *other_hardware(int index)
{
	for (int step = 1; step < nr_found; step++)
		if (are_two_pmus(&list[index], &list[(index + step) % nr_found]))
			return &list[(index + step) % nr_found];
	return NULL;
}

static void check_two_pmus(const struct found *leader, const struct found *other)
{
	if (!use_cpu(leader->cpu) || kernel_probe(&other->group).error)
		skip_case("the two PMUs do not count on one CPU");
	else if (group_open(first, &leader->group))
		answer_is(&leader->group, "that member",
			  member_join(first, other->group.members[0]), EINVAL);
	session_close(first);
	conclude(text_add(TEXT(256), "%s: a member of %s is refused (%s)", leader->name,
			  other->name, scope_name(leader->group.cpu_wide)));
}

static bool is_chosen(const char *name)
{
	return !settings()->pmu_device || !strcasecmp(name, settings()->pmu_device);
}

/* A server has hundreds of uncore boxes, and those of one kind share their code. */
static bool is_further_box(const char *name)
{
	return !settings()->pmu_device && !fnmatch("uncore_*_[0-9]*", name, 0) &&
	       strtol(strrchr(name, '_') + 1, NULL, 10) > 1;
}

/* Adds the PMU to the list in each scope in which it opens. Returns how many laws that makes. */
static int survey(const char *name, struct text *closed, struct text *tracing)
{
	int cases = 0;

	for (int cpu_wide = 0; cpu_wide <= !privilege()->no_cpu_wide; cpu_wide++) {
		struct found *found = &list[nr_found];

		device_probe(&device, name, cpu_wide, 1);
		if (!device.nr_events)
			continue;
		/* Which laws apply depends on whether any event has a limit. */
		if (device.unlimited)
			device_probe(&device, name, cpu_wide, MAX_DEVICE_EVENTS);
		*found = (struct found){
			name, { 1, cpu_wide, { device.events->member } }, device.cpu, false
		};
		found->is_hardware = !device.needs_buffer && is_hardware(&found->group);
		nr_found++;
		cases += count_laws(&device);
	}
	if (!is_chosen(name))
		return 0;
	if (!cases)
		text_add(closed, "%s%s (%s)", closed->length ? ", " : "", name,
			 errno_name(device.error));
	else if (device.needs_buffer)
		text_add(tracing, " %s", name);
	return cases;
}

int main(void)
{
	struct text *closed = TEXT(2048), *tracing = TEXT(512), *names = TEXT(2048);
	bool any_chosen = false;
	glob_t folders = {};
	int cases = 0, further_boxes = 0;

	if (privilege()->no_events)
		report_skip_all("%s", privilege()->no_events);
	choose_cpu();
	glob(EVENT_SOURCES "/*", 0, NULL, &folders);
	list = calloc(2 * folders.gl_pathc + 1, sizeof(*list));
	if (!list)
		err(EXIT_FAILURE, "cannot list the PMUs");
	for (size_t i = 0; i < folders.gl_pathc; i++) {
		const char *name = basename(folders.gl_pathv[i]);

		text_add(names, " %s", name);
		any_chosen |= is_chosen(name);
		if (is_further_box(name))
			further_boxes++;
		else
			cases += survey(name, closed, tracing);
	}
	if (!any_chosen)
		report_skip_all("there is no PMU %s in " EVENT_SOURCES ", only:%s",
				settings()->pmu_device ?: "", names->string);
	if (!cases)
		report_skip_all("no event opens on %s", closed->string);
	for (int i = 0; i < nr_found; i++)
		cases += is_chosen(list[i].name) && other_hardware(i);

	report_start(any_pmu.name, cases);
	if (closed->length)
		report_note(UNCHECKED_LINE
			    "no event that sysfs describes opens, so no law was tried, on %s%s",
			    closed->string, privilege()->no_kernel ? "; root may open more" : "");
	if (further_boxes)
		report_note(
			UNCHECKED_LINE
			"the laws were tried on two boxes of each uncore PMU, not on the other %d",
			further_boxes);
	if (tracing->length)
		report_note(UNCHECKED_LINE
			    "groups were opened but not run on%s, for want of an AUX buffer",
			    tracing->string);
	if (privilege()->no_cpu_wide)
		report_note(UNCHECKED_LINE "the laws were tried only per task, as %s",
			    privilege()->no_cpu_wide);
	for (int i = 0; i < nr_found; i++) {
		if (!is_chosen(list[i].name))
			continue;
		check_laws(list[i].name, list[i].group.cpu_wide);
		if (other_hardware(i))
			check_two_pmus(&list[i], other_hardware(i));
	}
	report_finish();
}
