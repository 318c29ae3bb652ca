// SPDX-License-Identifier: GPL-2.0-only
#include <stdlib.h>
#include <string.h>

#include "pmu-review/builds/builds.h"
#include "pmu-review/builds/compile.h"
#include "pmu-review/summary/summary.h"
#include "pmu-run/options/outcome.h"
#include "tools/lib/memory.h"

const struct kernels *builds_for(const struct builds *builds, const struct machine *machine)
{
	for (int i = 0; i < builds->count; i++)
		if (!strcmp(arch_kernel_name(builds->kernels[i].machine->arch),
			    arch_kernel_name(machine->arch)))
			return &builds->kernels[i];
	return NULL;
}

static bool build_usual(struct builds *builds, const struct options *options,
			const struct series *series)
{
	for (int i = 0; i < options->nr_machines; i++) {
		struct kernels *kernels = &builds->kernels[builds->count];

		if (builds_for(builds, options->machines[i]))
			continue;
		kernels->machine = options->machines[i];
		builds->count++;
		if (!kernels_build_base(kernels, options, series))
			finish(OUTCOME_NO_KERNEL);
		if (!kernels_build(kernels, options, NULL))
			return false;
	}
	return true;
}

/* Builds one of the earlier commits, with whatever code it changes. */
static void build_commit(struct builds *builds, const struct options *options,
			 const struct series *series, struct revision *commit)
{
	const char *paths[MAX_KERNELS];
	struct pieces pieces = {};

	revision_read(series, commit);
	if (!patch_changes_kernel(&commit->patch))
		return;
	for (int i = 0; i < builds->count; i++) {
		paths[i] = kernels_build(&builds->kernels[i], options, commit);
		if (!paths[i])
			return;
	}
	absent_code_find(&pieces, options, &commit->patch, builds->kernels, paths, builds->count);
	pieces_compile(&pieces, options, series, commit);
	for_each_piece(piece, &pieces) {
		if (piece->is_compiled || piece->has_failed)
			continue;
		summary_add(SUMMARY_UNCHECKED,
			    SUMMARY_ITEM "some of %s was not compiled at commit %s",
			    piece->file->name, commit->title);
		builds->all_commits_built = false;
	}
	free(pieces.items);
}

static void build_series(struct builds *builds, const struct options *options,
			 struct series *series)
{
	/* Without uncommitted changes the last commit is the working tree, which has been built. */
	int count = series->nr_commits - (series->has_uncommitted ? 0 : 1);

	if (series->length > MAX_COMMITS) {
		summary_add(SUMMARY_UNCHECKED,
			    SUMMARY_ITEM
			    "a series of more than %d commits is built only at its end",
			    MAX_COMMITS);
		return;
	}
	builds->all_commits_built = !series->has_merges;
	if (series->has_merges)
		summary_add(SUMMARY_UNCHECKED, SUMMARY_ITEM
			    "the commits that a merge brings in were not built one by one");
	for (int i = 0; i < count; i++)
		build_commit(builds, options, series, &series->commits[i]);
}

/* Returns @setting, such as "CONFIG_A=y", with the other value. */
static const char *opposite(struct text *text, const char *setting)
{
	int length = (int)strlen(setting) - 1;

	return text_add(text, "%.*s%c", length, setting, setting[length] == 'y' ? 'n' : 'y');
}

/* Adds the settings in @more to @all, unless one contradicts those. Returns whether it did. */
static bool merge_settings(struct text *all, const char *more)
{
	size_t length_before = all->length;
	char setting[256];
	int length;

	for (; sscanf(more, "%255s%n", setting, &length) == 1; more += length) {
		if (word_listed(all->string, opposite(TEXT(256), setting))) {
			all->length = length_before;
			all->string[length_before] = '\0';
			return false;
		}
		if (!word_listed(all->string, setting))
			text_add(all, "%s%s", all->length ? " " : "", setting);
	}
	return true;
}

/*
 * Builds the @usual kernels again, with the options of as many pieces as go together. Those that it
 * leaves out lose their .guest.
 */
static void build_with_options(struct builds *builds, const struct options *options,
			       const struct series *series, const struct kernels *usual,
			       struct pieces *pieces)
{
	struct kernels more = { .machine = usual->machine };
	struct text *settings = TEXT(4096);
	bool is_built;

	for_each_piece(piece, pieces)
		if (piece->guest == usual &&
		    (piece->has_failed || !merge_settings(settings, piece->guest_settings)))
			piece->guest = NULL;
	if (!settings->length)
		return;
	more.settings = format_string("%s", settings->string);
	is_built = kernels_build_base(&more, options, series);
	if (!is_built)
		summary_add(SUMMARY_UNCHECKED,
			    SUMMARY_ITEM "the base does not build for %s with %s",
			    usual->machine->arch->name, more.settings);
	if (is_built && kernels_build(&more, options, NULL)) {
		builds->kernels[builds->count++] = more;
		return;
	}
	for_each_piece(piece, pieces)
		if (piece->guest == usual)
			piece->guest = NULL;
}

static void note_files_in_guests(const struct builds *builds, struct patch *patch)
{
	for (struct changed_file *file = patch->files; file < patch->files + patch->count; file++)
		for (int i = 0; i < builds->count; i++)
			for (enum side side = OLD; side <= NEW; side++)
				if (kernel_has_file(builds->kernels[i].images[side], file->name))
					file->in_guest[side] = true;
}

bool builds_make(struct builds *builds, const struct options *options, struct series *series)
{
	struct patch *patch = &series->base.patch;
	const char *paths[MAX_KERNELS];
	struct pieces pieces = {};
	int nr_usual;

	kernels_cover(patch);
	if (!build_usual(builds, options, series))
		return false;
	nr_usual = builds->count;
	for (int i = 0; i < nr_usual; i++)
		paths[i] = builds->kernels[i].images[NEW];
	absent_code_find(&pieces, options, patch, builds->kernels, paths, nr_usual);
	pieces_compile(&pieces, options, series, NULL);
	build_series(builds, options, series);

	for (int i = 0; i < nr_usual; i++)
		build_with_options(builds, options, series, &builds->kernels[i], &pieces);
	for_each_piece(piece, &pieces)
		if (piece->if_condition && !piece->guest)
			strings_add(&piece->file->absent_conditions, piece->if_condition);
	free(pieces.items);
	note_files_in_guests(builds, patch);
	return true;
}
