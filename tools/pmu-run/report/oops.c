// SPDX-License-Identifier: GPL-2.0-only
#include <regex.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "lib/base/last_group.h"
#include "model/notation/names.h"
#include "pmu-run/report/oops.h"
#include "tools/lib/files.h"
#include "tools/lib/memory.h"
#include "tools/lib/script.h"

/*
 * A code address ends its line. It is "0xc0000000001234" or, with CONFIG_KALLSYMS, a function with
 * an offset and a size: "power_pmu_add+0x1c/0x90".
 */
#define ADDRESS_PATTERN "([A-Za-z_][A-Za-z0-9_.]*\\+)?0x([0-9a-f]+)(/0x[0-9a-f]+)?$"

/* The parts of a match. */
enum {
	MATCH_WHOLE,
	MATCH_FUNCTION,
	MATCH_NUMBER,
	NR_MATCHES
};

/* Without CONFIG_KALLSYMS, POWER prints the NIP and the link register only in its register dump. */
static void add_power_registers(struct strings *addresses, const char *message)
{
	const char *nip = strstr(message, "NIP: ");
	const char *lr = strstr(message, " LR: ");
	u64 faulting, returning;

	if (!nip || !lr)
		return;
	faulting = strtoull(nip + strlen("NIP: "), NULL, 16);
	returning = strtoull(lr + strlen(" LR: "), NULL, 16);
	strings_add_once(addresses, text_add(TEXT(32), "%llx", faulting));
	strings_add_once(addresses, text_add(TEXT(32), "%llx", returning - 1));
}

/* Adds the code address in a message, if it has one, as "function+offset" or a plain number. */
static void add_address(struct strings *addresses, const regex_t *pattern, const char *message)
{
	bool is_program_counter = matches_glob(WORDS("*NIP *", "*IP: *", "*pc : *"), message);
	regmatch_t match[NR_MATCHES];
	const char *function, *digits;
	u64 number;

	if (regexec(pattern, message, NR_MATCHES, match, 0))
		return;
	function = message + match[MATCH_WHOLE].rm_so;
	digits = message + match[MATCH_NUMBER].rm_so;
	number = strtoull(digits, NULL, 16);
	/*
	 * The others are return addresses. The byte before one is in the line that made the call.
	 */
	if (!is_program_counter)
		number--;
	strings_add_once(addresses, text_add(TEXT(256), "%.*s%llx", (int)(digits - function),
					     function, number));
}

/* Returns whether a line of addr2line is in the code that prints a report, or that found the bug. */
static bool is_in_reporter(const char *line)
{
	return matches_glob(WORDS("* at lib/dump_stack.c:*", "* at lib/ubsan.c:*",
				  "* at kernel/locking/lockdep.c:*", "*__might_* at *"),
			    line);
}

static void look_up_addresses(const struct run *run, const struct strings *addresses,
			      struct strings *trace)
{
	struct strings arguments = {};
	const char *line;
	FILE *output;

	if (!addresses->count)
		return;
	strings_add_all(&arguments, WORDS(run->machine->arch->name, run->kernel));
	strings_add_all(&arguments, (const char *const *)addresses->items);
	output = script_start("addr2line.sh", (const char *const *)arguments.items);
	while ((line = next_line(output))) {
		/* addr2line prints question marks for what it does not know. */
		if (matches_glob(WORDS("*[?][?]*", "*:[?]"), line))
			continue;
		if (trace->count || !is_in_reporter(line))
			strings_add_once(trace, line);
	}
	script_wait(output);
	strings_free(&arguments);
}

static const char *find_message(const struct strings *messages, const char *pattern)
{
	for (int i = 0; i < messages->count; i++)
		if (matches_glob(WORDS(pattern), messages->items[i]))
			return messages->items[i];
	return NULL;
}

/* If code sleeps with interrupts off, the bug is where they went off, which lockdep knows. */
static void add_where_interrupts_went_off(const struct run *run, const struct strings *messages,
					  const regex_t *pattern, struct strings *trace)
{
	const char *message = find_message(messages, "*hardirqs last disabled at*");
	struct strings addresses = {}, lines = {};

	/* Once lockdep is off it counts no more, and a new task's count stays at 0. */
	if (!message || strstr(message, "at (0)") ||
	    !find_message(messages, "*irqs_disabled(): 1*"))
		return;
	add_address(&addresses, pattern, message);
	look_up_addresses(run, &addresses, &lines);
	if (lines.count)
		strings_add(trace,
			    text_add(TEXT(512), "interrupts went off in %s", lines.items[0]));
	strings_free(&addresses);
	strings_free(&lines);
}

void oops_trace(const struct run *run, const struct strings *messages, struct strings *trace)
{
	struct strings addresses = {}, stack = {};
	regex_t pattern;

	if (!run->kernel || regcomp(&pattern, ADDRESS_PATTERN, REG_EXTENDED))
		return;
	add_where_interrupts_went_off(run, messages, &pattern, trace);
	for (int i = 0; i < messages->count; i++) {
		const char *message = messages->items[i];

		/* These are a frame that the unwinder only guesses, and lines that are no frames. */
		if (matches_glob(WORDS("* [?] *", "*address*", "*WARNING*", "*irqs last *",
				       "* #[0-9]: *"),
				 message))
			continue;
		add_power_registers(&addresses, message);
		add_address(&addresses, &pattern, message);
	}
	regfree(&pattern);
	look_up_addresses(run, &addresses, &stack);
	strings_add_all(trace, (const char *const *)stack.items);
	strings_free(&addresses);
	strings_free(&stack);
}

/* Returns whether these bytes from a guest's RAM are a whole record that @program has written. */
static bool is_record_of(const struct last_group *record, const char *program)
{
	if (record->magic != LAST_GROUP_MAGIC)
		return false;
	if (strncmp(record->program, program, sizeof(record->program)) != 0)
		return false;
	return record->group.count >= 1 && record->group.count <= GROUP_MAX_MEMBERS;
}

/* Turns the guest's number for a PMU into ours. */
static u32 own_source(const struct last_group *record, u32 source)
{
	const struct last_device *device = record->devices;

	if (source < NR_SOURCES)
		return source;
	for (; device < record->devices + LAST_GROUP_DEVICES; device++)
		if (device->source == source)
			return source_of_device(
				format_string("%.*s", (int)sizeof(device->name), device->name));
	return source_of_device("unknown");
}

bool oops_last_group(int memory, const char *program, struct group *group)
{
	/* SEEK_DATA passes over the pages that the guest has never touched. */
	off_t offset = lseek(memory, 0, SEEK_DATA);
	struct last_group record;
	u64 newest = 0;

	while (offset >= 0) {
		bool was_read = pread(memory, &record, sizeof(record), offset) == sizeof(record);

		if (was_read && is_record_of(&record, program) && record.serial > newest) {
			newest = record.serial;
			group_copy(group, &record.group);
			for (int i = 0; i < group->count; i++)
				group->members[i].source = own_source(&record,
								      group->members[i].source);
		}
		offset = lseek(memory, offset + LAST_GROUP_ALIGNMENT, SEEK_DATA);
	}
	return newest > 0;
}
