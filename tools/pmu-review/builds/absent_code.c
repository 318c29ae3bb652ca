// SPDX-License-Identifier: GPL-2.0-only
#include <stdlib.h>

#include "pmu-review/builds/absent_code.h"
#include "pmu-review/builds/kconfig.h"
#include "pmu-review/builds/makefiles.h"
#include "pmu-review/patch/conditions.h"
#include "tools/lib/memory.h"

static void add_piece(struct pieces *pieces, const char *tree, struct changed_file *file,
		      const char *if_condition)
{
	struct piece *piece = APPEND(pieces->items, pieces->count);
	const char *source = source_to_compile(tree, file->name);
	const char *file_condition = source ? makefile_condition(tree, source) : NULL;

	piece->file = file;
	piece->if_condition = if_condition;
	piece->source = source;
	piece->condition = both_conditions(file_condition, if_condition) ?: "y";
}

/* A deleted line counts too, since what is left under its #if may no longer compile. */
static void add_conditional_pieces(struct pieces *pieces, const char *tree,
				   struct changed_file *file)
{
	struct strings seen = {};

	for (enum side side = OLD; side <= NEW; side++) {
		for (int number = 1; number < file->sides[side].end; number++) {
			const struct source_line *line = &file->sides[side].lines[number];

			if (!line->changed || !line->condition || !line->code[0] ||
			    strings_contain(&seen, line->condition))
				continue;
			strings_add(&seen, line->condition);
			add_piece(pieces, tree, file, line->condition);
		}
	}
	strings_free(&seen);
}

/*
 * Marks as done the pieces that the kernel at @path has, and notes for the rest which options would
 * bring them in. That is not tried for a whole file: a driver's device does not come with its option.
 */
static void check_kernel(struct pieces *pieces, const struct options *options,
			 const struct kernels *kernels, const char *path)
{
	struct piece **asked = allocated(calloc(pieces->count + 1, sizeof(struct piece *)));
	struct strings conditions = {};
	struct config_need *needs;

	for_each_piece(piece, pieces) {
		if (piece->is_done || !piece->if_condition ||
		    !kernel_has_file(path, piece->file->name))
			continue;
		asked[conditions.count] = piece;
		strings_add(&conditions, piece->if_condition);
	}
	needs = kconfig_ask(options, arch_kernel_name(kernels->machine->arch), FROM_GUEST,
			    &conditions);
	for (int i = 0; i < conditions.count; i++) {
		if (needs[i].holds) {
			asked[i]->is_done = true;
		} else if (needs[i].is_possible && !asked[i]->guest) {
			asked[i]->guest = kernels;
			asked[i]->guest_settings = needs[i].settings;
		}
	}
	strings_free(&conditions);
	free(needs);
	free(asked);
}

static bool any_has_file(const char *const *paths, int count, const char *name)
{
	for (int i = 0; i < count; i++)
		if (kernel_has_file(paths[i], name))
			return true;
	return false;
}

void absent_code_find(struct pieces *pieces, const struct options *options, struct patch *patch,
		      const struct kernels *usual, const char *const *paths, int count)
{
	struct pieces all = {};

	for (struct changed_file *file = patch->files; file < patch->files + patch->count; file++) {
		bool is_deleted = !file->sides[NEW].end;

		if (!file_is_c(file->name) || !file_is_kernel_source(file->name) || is_deleted)
			continue;
		if (!any_has_file(paths, count, file->name))
			add_piece(&all, options->kernel_tree, file, NULL);
		add_conditional_pieces(&all, options->kernel_tree, file);
	}
	for (int i = 0; i < count; i++)
		check_kernel(&all, options, &usual[i], paths[i]);
	for (int i = 0; i < all.count; i++)
		if (!all.items[i].is_done)
			*APPEND(pieces->items, pieces->count) = all.items[i];
	free(all.items);
}
