// SPDX-License-Identifier: GPL-2.0-only
#include <err.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "pmu-group/util.h"

void note(const char *format, ...)
{
	va_list args;

	fflush(stdout);
	va_start(args, format);
	vwarnx(format, args);
	va_end(args);
}

void die(const char *format, ...)
{
	va_list args;

	fflush(stdout);
	va_start(args, format);
	verrx(STATUS_BAD_INPUT, format, args);
}

void finish(enum status status)
{
	if (fflush(stdout) || ferror(stdout) || ferror(stderr))
		die("cannot write the output: %m");
	exit(status);
}

void *allocated(void *memory)
{
	if (!memory)
		die("out of memory");
	return memory;
}

char *formatted(const char *format, ...)
{
	va_list args;
	char *text;
	int length;

	va_start(args, format);
	length = vasprintf(&text, format, args);
	va_end(args);
	return allocated(length < 0 ? NULL : text);
}

void *grown(void *array, int count, size_t item_size)
{
	/* It is full whenever the count is a power of two. */
	if (array && count & (count - 1))
		return array;
	return allocated(reallocarray(array, count ? 2 * count : 1, item_size));
}
