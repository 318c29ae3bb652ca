// SPDX-License-Identifier: GPL-2.0-only
#include <err.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "runner/util.h"

static bool bisecting;

void use_bisect_codes(void)
{
	bisecting = true;
}

int exit_code(enum outcome outcome)
{
	static const struct {
		int plain, bisect;
	} codes[] = {
		[OUTCOME_PASSED] = { 0, 0 },  [OUTCOME_SKIPPED] = { 4, 125 },
		[OUTCOME_FAILED] = { 1, 1 },  [OUTCOME_NO_KERNEL] = { 2, 125 },
		[OUTCOME_SETUP] = { 2, 128 },
	};

	return bisecting ? codes[outcome].bisect : codes[outcome].plain;
}

void finish(enum outcome outcome)
{
	exit(exit_code(outcome));
}

void die(const char *format, ...)
{
	va_list args;

	fflush(stdout);
	va_start(args, format);
	vwarnx(format, args);
	va_end(args);
	finish(OUTCOME_SETUP);
}

void *allocated(void *pointer)
{
	if (!pointer)
		die("out of memory");
	return pointer;
}

char *format_string(const char *format, ...)
{
	va_list args;
	char *string;
	int length;

	va_start(args, format);
	length = vasprintf(&string, format, args);
	va_end(args);
	return allocated(length < 0 ? NULL : string);
}

const char *after_prefix(const char *string, const char *prefix)
{
	size_t length = strlen(prefix);

	return strncmp(string, prefix, length) ? NULL : string + length;
}

FILE *scratch_file(void)
{
	FILE *file = tmpfile();

	if (!file)
		die("cannot create a temporary file: %m");
	return file;
}

void copy_file(FILE *from, FILE *to)
{
	static char buffer[64 * 1024];
	size_t length;

	if (fflush(from) || ferror(from))
		die("cannot write a temporary file: %m");
	rewind(from);
	while ((length = fread(buffer, 1, sizeof(buffer), from)))
		fwrite(buffer, 1, length, to);
}

double seconds_now(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void strings_add(struct strings *list, const char *string)
{
	list->items = allocated(reallocarray(list->items, list->count + 2, sizeof(*list->items)));
	list->items[list->count++] = allocated(strdup(string));
	list->items[list->count] = NULL;
}

void strings_add_all(struct strings *list, const char *const *strings)
{
	while (strings && *strings)
		strings_add(list, *strings++);
}

bool strings_contain(const struct strings *list, const char *string)
{
	for (int i = 0; i < list->count; i++)
		if (!strcmp(list->items[i], string))
			return true;
	return false;
}

void strings_free(struct strings *list)
{
	for (int i = 0; i < list->count; i++)
		free(list->items[i]);
	free(list->items);
	*list = (struct strings){};
}
