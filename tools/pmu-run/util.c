// SPDX-License-Identifier: GPL-2.0-only
#include <err.h>
#include <errno.h>
#include <fnmatch.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "pmu-run/util.h"

atomic_int stop_signal;

static bool bisecting;
static int output_error;

void use_bisect_codes(void)
{
	bisecting = true;
}

void flush_output(void)
{
	if ((fflush(stdout) || ferror(stdout)) && !output_error)
		output_error = errno;
}

void finish_with(int status)
{
	flush_output();
	scratch_folder_remove();
	if (stop_signal) {
		signal(stop_signal, SIG_DFL);
		raise(stop_signal);
	}
	exit(status);
}

void finish(enum outcome outcome)
{
	static const struct {
		int plain, bisect;
	} codes[] = {
		[OUTCOME_PASSED] = { 0, 0 },  [OUTCOME_SKIPPED] = { 4, 125 },
		[OUTCOME_FAILED] = { 1, 1 },  [OUTCOME_NO_KERNEL] = { 2, 125 },
		[OUTCOME_SETUP] = { 2, 128 },
	};

	flush_output();
	if (ferror(stdout) && !stop_signal) {
		warnx("cannot write the output: %s", strerror(output_error));
		outcome = outcome == OUTCOME_FAILED ? outcome : OUTCOME_SETUP;
	}
	finish_with(bisecting ? codes[outcome].bisect : codes[outcome].plain);
}

void die(const char *format, ...)
{
	int cause = errno;
	va_list args;

	flush_output();
	errno = cause;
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

FILE *open_file(const char *mode, const char *folder, const char *name)
{
	char *path = format_string("%s/%s", folder, name);
	FILE *file = fopen(path, mode);

	if (!file)
		die("cannot %s %s: %m", *mode == 'r' ? "read" : "write", path);
	free(path);
	return file;
}

const char *next_line(FILE *file)
{
	static char *line;
	static size_t size;

	if (getline(&line, &size, file) < 0)
		return NULL;
	line[strcspn(line, "\n")] = '\0';
	return line;
}

void *grown(void *array, size_t count, size_t size)
{
	/* It has room up to the next power of two. */
	if (!(count & (count - 1)))
		array = allocated(reallocarray(array, 2 * count ?: 1, size));
	memset((char *)array + count * size, 0, size);
	return array;
}

bool matches_glob(const char *const *patterns, const char *string)
{
	while (patterns && *patterns && fnmatch(*patterns, string, 0))
		patterns++;
	return patterns && *patterns;
}

void check_written(FILE *file, const char *name)
{
	if (ferror(file))
		die("cannot write %s: %m", name);
}

void copy_file(FILE *from, FILE *to, const char *to_name)
{
	static char buffer[64 * 1024];
	size_t length;

	fflush(from);
	check_written(from, scratch_name());
	rewind(from);
	while ((length = fread(buffer, 1, sizeof(buffer), from))) {
		fwrite(buffer, 1, length, to);
		check_written(to, to_name);
	}
	if (ferror(from))
		die("cannot read what goes into %s: %m", to_name);
}

bool is_directory(const char *path)
{
	struct stat status;

	return !stat(path, &status) && S_ISDIR(status.st_mode);
}

bool same_file(const char *a, const char *b)
{
	struct stat first, second;

	return !stat(a, &first) && !stat(b, &second) && first.st_dev == second.st_dev &&
	       first.st_ino == second.st_ino;
}

void strings_add(struct strings *list, const char *string)
{
	list->items = allocated(reallocarray(list->items, list->count + 2, sizeof(*list->items)));
	list->items[list->count++] = allocated(strdup(string));
	list->items[list->count] = NULL;
}

void strings_add_once(struct strings *list, const char *string)
{
	if (!strings_contain(list, string))
		strings_add(list, string);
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
