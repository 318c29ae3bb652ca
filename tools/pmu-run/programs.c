// SPDX-License-Identifier: GPL-2.0-only
#include <fnmatch.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "pmu-run/options.h"
#include "pmu-run/process.h"
#include "pmu-run/programs.h"

/* The folders of programs that enable groups. Which groups they ask depends on how those run. */
#define RUNNING_FOLDERS "schedule_tests generic_tests"

/* How the name starts of each program that takes --pmu-device. */
#define DEVICE_PREFIX "any_pmu_"

static struct strings matched_globs, sweeps, running;

bool programs_have_sources(void)
{
	return !access(text_add(TEXT(PATH_MAX), "%s/vm/build.sh", home_folder()), F_OK);
}

static char *folder_after(const char *goal, const struct arch *arch)
{
	if (options.programs)
		return format_string("%s", options.programs);
	if (!programs_have_sources() && (!arch || arch_is_host(arch)))
		return format_string("%s", own_folder());
	if (!programs_have_sources())
		return format_string("%s/%s", own_folder(), arch->name);
	return script_result("build.sh", WORDS(goal, arch ? arch->name : "native"));
}

bool programs_are_present(const struct machine *machine)
{
	char *folder;
	bool present;

	if (programs_have_sources() || options.programs)
		return true;
	folder = folder_after("list", machine->arch);
	present = is_directory(folder);
	free(folder);
	return present;
}

void programs_check_present(const struct machine *machine)
{
	if (!programs_are_present(machine))
		die("this copy of the suite has no programs for %s. To test the machine that you are on, run\n"
		    "  %s --machine native\n"
		    "For %s, use a checkout, or the tarball of make dist ARCH=%s on such a machine.",
		    machine->name, getenv("PMU_COMMAND") ?: "./run_tests.sh", machine->name,
		    machine->arch->name);
}

const char *programs_folder(const struct machine *machine)
{
	static const struct arch *last_arch;
	static const char *last_folder;

	if (!last_folder || machine->arch != last_arch)
		last_folder = folder_after("programs", machine->arch);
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

void programs_select(const struct run *run, struct strings *names)
{
	const struct machine *machine = run->machine;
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

		if (run->is_extra && !strcmp(group, "generic_tests") &&
		    !after_prefix(name, DEVICE_PREFIX))
			continue;
		if (options.pmu_device && !after_prefix(name, DEVICE_PREFIX))
			continue;
		if ((!machine->folders || word_listed(machine->folders, group)) &&
		    chosen(line, name))
			strings_add(names, name);
		if (!strcmp(group, "sweep_tests"))
			strings_add_once(&sweeps, name);
		if (word_listed(RUNNING_FOLDERS, group))
			strings_add_once(&running, name);
	}
	fclose(list);
}

void programs_check_only(void)
{
	for (int i = 0; i < options.only.count; i++)
		if (!strings_contain(&matched_globs, options.only.items[i]))
			die("--only '%s' matches no program; --list shows them%s",
			    options.only.items[i],
			    options.pmu_device ? ", but --pmu-device runs only the laws" : "");
}

bool program_splits(const char *name)
{
	return strings_contain(&sweeps, name);
}

bool program_asks_fixed_groups(const char *name)
{
	return !strings_contain(&running, name);
}
