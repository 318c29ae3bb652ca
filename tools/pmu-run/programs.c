// SPDX-License-Identifier: GPL-2.0-only
#include <fnmatch.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "pmu-run/options.h"
#include "pmu-run/process.h"
#include "pmu-run/programs.h"

static struct strings matched_globs;

static bool have_sources(void)
{
	return !access(text_add(TEXT(PATH_MAX), "%s/rules.mk", home_folder()), F_OK);
}

static char *folder_after(const char *goal, const struct arch *arch)
{
	struct strings arguments = {};
	char *folder;

	if (options.programs)
		return format_string("%s", options.programs);
	if (!have_sources() && (!arch || arch_is_host(arch)))
		return format_string("%s", own_folder());
	if (!have_sources())
		return format_string("%s/%s", own_folder(), arch->name);

	strings_add_all(&arguments, WORDS(goal, arch ? arch->name : "native"));
	if (arch) {
		strings_add(&arguments, arch_is_host(arch) ? "" : arch->cross_compile);
		strings_add(&arguments, arch->debian_name);
		strings_add_all(&arguments, arch->libraries);
	}
	folder = script_result("build-programs.sh", (const char *const *)arguments.items,
			       OUTCOME_SETUP);
	strings_free(&arguments);
	return folder;
}

const char *programs_folder(const struct machine *machine)
{
	static const struct arch *last_arch;
	static const char *last_folder;

	if (!last_folder || machine->arch != last_arch)
		last_folder = folder_after("all", machine->arch);
	last_arch = machine->arch;
	return last_folder;
}

static bool chosen(const char *path, const char *name)
{
	bool any = !options.only.count;

	for (int i = 0; i < options.only.count; i++) {
		const char *glob = options.only.items[i];

		if (!fnmatch(glob, strchr(glob, '/') ? path : name, FNM_CASEFOLD)) {
			strings_add(&matched_globs, glob);
			any = true;
		}
	}
	return any;
}

void programs_select(const struct machine *machine, struct strings *names)
{
	/* Building only the list lets a mistyped --only fail before any download. */
	const char *folder = options.list || options.only.count ?
				     folder_after("list", machine->arch) :
				     programs_folder(machine);
	const char *path = text_add(TEXT(PATH_MAX), "%s/programs.list", folder);
	FILE *list = fopen(path, "re");
	char line[256];

	if (!list)
		die("there are no programs for %s here: %s: %m", machine->name, path);
	while (fscanf(list, "%255s", line) == 1) {
		const char *name = basename(line);
		const char *group = text_add(TEXT(256), "%.*s", (int)strcspn(line, "/"), line);

		/*
		 * What a group does once it runs is no verdict, so a comparison has no
		 * use for it.
		 */
		if (options.compare && !strcmp(group, "schedule_tests"))
			continue;
		if ((!machine->folders || word_listed(machine->folders, group)) &&
		    chosen(line, name))
			strings_add(names, name);
	}
	fclose(list);
}

void programs_check_only(void)
{
	for (int i = 0; i < options.only.count; i++)
		if (!strings_contain(&matched_globs, options.only.items[i]))
			die("--only '%s' matches no program; --list shows them%s",
			    options.only.items[i],
			    options.compare ? ", but --compare runs none of schedule_tests" : "");
}

bool program_splits(const char *name)
{
	return word_listed("random_sweep_test libpfm_sweep_test", name);
}
