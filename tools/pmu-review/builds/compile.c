// SPDX-License-Identifier: GPL-2.0-only
#include <dirent.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "pmu-review/builds/compile.h"
#include "pmu-review/builds/kconfig.h"
#include "pmu-review/builds/warnings.h"
#include "pmu-review/patch/conditions.h"
#include "pmu-review/summary/summary.h"
#include "tools/lib/files.h"
#include "tools/lib/memory.h"
#include "tools/lib/script.h"

/* Returns an architecture as the scripts name it: one of ours, or else its directory in arch/. */
static const char *own_arch(const char *name)
{
	const struct machine *machine = machine_fallback(name);
	const char *dir = after_prefix(name, "arch/");

	if (machine)
		return machine->arch->name;
	return format_string("%.*s", (int)strcspn(dir, "/"), dir);
}

/* Lists the architectures, starting with those that have most of the PMU drivers. */
static void list_architectures(struct strings *archs, const char *tree)
{
	DIR *dir = opendir(text_add(TEXT(PATH_MAX), "%s/arch", tree));
	const struct dirent *entry;

	strings_add_all(archs, WORDS("aarch64", "x86_64", "ppc64le", "riscv64", "s390", "arm"));
	while (dir && (entry = readdir(dir)))
		if (!matches_glob(WORDS(".*", "Kconfig", "arm64", "x86", "powerpc", "riscv", "um"),
				  entry->d_name))
			strings_add_once(archs, entry->d_name);
	if (dir)
		closedir(dir);
}

/* A file is tried on its own architecture first. Only one outside arch/ may go to another. */
static bool may_try(const struct piece *piece, const char *arch, bool is_first_try)
{
	if (piece->arch || !piece->source)
		return false;
	if (!strcmp(own_arch(piece->file->name), arch))
		return is_first_try;
	return !is_first_try && !after_prefix(piece->file->name, "arch/");
}

/* Gives the architecture to each piece that has none yet, and that Kconfig allows there. */
static void try_arch(struct pieces *pieces, const struct options *options, const char *arch,
		     bool is_first_try)
{
	struct strings conditions = {};
	struct config_need *needs, *need;

	for_each_piece(piece, pieces)
		if (may_try(piece, arch, is_first_try))
			strings_add(&conditions, piece->condition);
	needs = kconfig_ask(options, arch, FROM_EVERYTHING, &conditions);
	need = needs;
	for_each_piece(piece, pieces) {
		if (!may_try(piece, arch, is_first_try))
			continue;
		if (need->is_possible) {
			piece->arch = format_string("%s", arch);
			piece->settings = need->settings;
		}
		need++;
	}
	strings_free(&conditions);
	free(needs);
}

static void choose_architectures(struct pieces *pieces, const struct options *options)
{
	struct strings archs = {};

	list_architectures(&archs, options->kernel_tree);
	for (int i = 0; i < archs.count; i++)
		try_arch(pieces, options, archs.items[i], true);
	for (int i = 0; i < archs.count; i++)
		try_arch(pieces, options, archs.items[i], false);
	strings_free(&archs);
	/* Kbuild compiles a file that it is asked for, whatever the options are. That may do. */
	for_each_piece(piece, pieces) {
		if (piece->source && !piece->arch && !piece->if_condition) {
			piece->arch = own_arch(piece->file->name);
			piece->settings = "";
		}
	}
}

static bool compile_together(const struct piece *a, const struct piece *b)
{
	return b->arch && !strcmp(a->arch, b->arch) && !strcmp(a->settings, b->settings);
}

/* Runs compile.sh for all that go together with @first, and adds the lines that it prints. */
static void run_compiler(struct strings *said, const struct pieces *pieces,
			 const struct piece *first, const char *tree,
			 const struct revision *revision)
{
	struct strings arguments = {};
	const char *line;
	FILE *output;

	strings_add_all(&arguments, WORDS(own_dir(), tree, first->arch, first->settings,
					  revision ? revision->dir : ""));
	for_each_piece(piece, pieces)
		if (compile_together(first, piece))
			strings_add_once(&arguments, piece->source);
	output = script_start("compile.sh", (const char *const *)arguments.items);
	while ((line = next_line(output)))
		strings_add(said, line);
	script_end(output);
	strings_free(&arguments);
}

/* Adds the rest of each line of compile.sh that starts with the piece's source and this @word. */
static void find_said(struct strings *found, const struct strings *said, const struct piece *piece,
		      const char *word)
{
	const char *start = text_add(TEXT(PATH_MAX), "%s %s", piece->source, word);

	for (int i = 0; i < said->count; i++)
		if (after_prefix(said->items[i], start))
			strings_add_once(found, said->items[i] + strlen(start));
}

static bool has_said(const struct strings *said, const struct piece *piece, const char *word)
{
	return strings_contain(said, text_add(TEXT(PATH_MAX), "%s %s", piece->source, word));
}

static void note_not_built(const struct piece *piece, const char *why)
{
	if (piece->if_condition)
		summary_add(SUMMARY_UNCHECKED, SUMMARY_ITEM "%s was not compiled with %s: %s",
			    piece->file->name, condition_text(TEXT(2048), piece->if_condition),
			    why);
	else
		piece->file->why_not_built = format_string("%s", why);
}

static void report_errors(struct piece *piece, const struct strings *errors,
			  const struct revision *commit)
{
	struct text *what = TEXT(4096);

	if (commit)
		text_add(what, "At commit %s, ", commit->title);
	text_add(what, "%s does not compile for %s", piece->file->name, piece->arch);
	if (piece->if_condition)
		text_add(what, " with %s", condition_text(TEXT(2048), piece->if_condition));
	else
		piece->file->why_not_built = "it does not compile";
	summary_add(SUMMARY_FAILURES, SUMMARY_ITEM "%s.", what->string);
	errors_quote(errors);
	piece->has_failed = true;
}

/* @said has the output of compile.sh for the revision, and for the base if that was needed. */
static void judge(struct piece *piece, const struct strings said[2], const struct revision *commit)
{
	struct strings messages[2] = {};
	const char *unable = said[NEW].count ? after_prefix(said[NEW].items[0], "unable: ") : NULL;

	find_said(&messages[OLD], &said[OLD], piece, "says ");
	find_said(&messages[NEW], &said[NEW], piece, "says ");
	if (has_said(&said[NEW], piece, "compiles")) {
		piece->is_compiled = true;
		warnings_report(&messages[NEW], &messages[OLD], commit ? commit->title : NULL);
		if (piece->if_condition)
			strings_add(&piece->file->compiled_conditions, piece->if_condition);
		else
			piece->file->only_compiled = true;
	} else if (!has_said(&said[NEW], piece, "fails")) {
		note_not_built(piece, unable ?: "its build broke off");
	} else if (has_said(&said[OLD], piece, "fails")) {
		note_not_built(piece, "it needs another configuration, as the base fails too");
	} else {
		report_errors(piece, &messages[NEW], commit);
	}
	strings_free(&messages[OLD]);
	strings_free(&messages[NEW]);
}

static bool has_complaint(const struct strings *said)
{
	for (int i = 0; i < said->count; i++)
		if (matches_glob(WORDS("* fails", "* says *"), said->items[i]))
			return true;
	return false;
}

void pieces_compile(struct pieces *pieces, const struct options *options,
		    const struct series *series, const struct revision *commit)
{
	choose_architectures(pieces, options);
	for_each_piece(first, pieces) {
		struct strings said[2] = {};

		if (first->is_done || !first->arch)
			continue;
		run_compiler(&said[NEW], pieces, first, series->tree, commit);
		if (has_complaint(&said[NEW]))
			run_compiler(&said[OLD], pieces, first, series->tree, &series->base);
		for_each_piece(piece, pieces) {
			if (compile_together(first, piece)) {
				judge(piece, said, commit);
				piece->is_done = true;
			}
		}
		strings_free(&said[OLD]);
		strings_free(&said[NEW]);
	}
	for_each_piece(piece, pieces) {
		if (piece->arch || piece->guest)
			continue;
		note_not_built(piece, piece->source ? "we found no configuration that has this" :
						      "no file beside it includes it");
	}
}
