// SPDX-License-Identifier: GPL-2.0-only
#include <stdlib.h>
#include <string.h>

#include "model/notation/names.h"
#include "pmu-run/board_choice.h"
#include "pmu-run/vm/kernel.h"
#include "tools/lib/exit.h"

#define PAGE_BITS 12

static bool is_wanted(const struct run *run, const struct record *record)
{
	const char *chosen = run->options->pmu_device;

	if (record->firmware != machine_firmware(run->machine))
		return false;
	return !chosen || pattern_listed(record->pmu.pattern, chosen);
}

/* These options are about one guest. */
static bool takes_one_board(const struct options *options)
{
	return running_command(options) || asking_user_groups(options) || options->gdb;
}

/*
 * Returns how surely the record's PMU is the one called @name, from 0 for not at all. The pattern
 * fits every record of a driver, but many drivers put a part of the address in the name.
 */
static int likeness(const struct record *record, const char *name)
{
	const struct node *node = &record->nodes[0];
	u64 page = node->nr_windows ? node->windows[0].address >> PAGE_BITS : 0;

	if (!pattern_listed(record->pmu.pattern, name))
		return 0;
	return page && strstr(name, text_add(TEXT(32), "%llx", page)) ? 2 : 1;
}

/* Returns the board that has the PMU of the user's groups, or else the first. */
static struct board *board_for_groups(const struct boards *boards)
{
	struct board *best = boards->items;
	int most = 0;

	for (struct board *board = best; board < boards->items + boards->count; board++) {
		for (int i = 0; i < board->records.count && source_exists(NR_SOURCES); i++) {
			int fit = likeness(board->records.items[i], source_name(NR_SOURCES));

			if (fit > most) {
				most = fit;
				best = board;
			}
		}
	}
	return best;
}

static void keep_one_board(struct boards *boards)
{
	const struct board *board = board_for_groups(boards);
	struct text *names = TEXT(2048);

	for (int i = 0; i < board->records.count; i++)
		text_add(names, " %s", board->records.items[i]->name);
	note("this takes one guest, which has only:%s. Choose others with --device.",
	     names->string);
	boards->items[0] = *board;
	boards->count = 1;
}

/* For the user's own record, the likely cause is a mistyped id. */
static void add_absent(struct text *names, const struct run *run, const struct record *record)
{
	text_add(names, " %s", record->name);
	if (run->options->records.count)
		text_add(names, " (it lacks the text \"%s\")", record->mark);
}

static void note_absent(struct run *run, const char *names)
{
	const char *text = text_add(TEXT(2048), "the kernel of %s has no driver for%s",
				    run->machine->name, names);

	/* A command has no last lines of ours. */
	if (running_command(run->options))
		note("%s", text);
	else
		strings_add_once(&run->unchecked, text);
}

void run_choose_boards(struct run *run)
{
	const struct options *options = run->options;
	const struct records *all = options->records.count ? &options->records : our_records();
	const char *modules = kernel_modules(run->machine, run->kernel);
	struct text *absent = TEXT(2048);
	struct records present = {};

	for (int i = 0; i < all->count; i++) {
		const struct record *record = all->items[i];

		if (!is_wanted(run, record))
			continue;
		if (kernel_has_driver(run->kernel, modules, record))
			records_add(&present, record);
		else
			add_absent(absent, run, record);
	}
	if (absent->length)
		note_absent(run, absent->string);
	run->boards = boards_for(&present);
	free(present.items);
	if (takes_one_board(options) && run->boards.count > 1)
		keep_one_board(&run->boards);
}
