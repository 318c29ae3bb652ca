// SPDX-License-Identifier: GPL-2.0-only
#include <fnmatch.h>
#include <stdlib.h>

#include "model/release.h"

struct release {
	long series; /* 6012 for 6.12 */
	long sublevel; /* -1 for a release candidate, which may be older than the fix */
};

/* Returns what follows it in @text. */
static const char *read_release(const char *text, struct release *release)
{
	char *end;

	release->series = 1000 * strtol(text, &end, 10);
	release->sublevel = 0;
	if (*end == '.')
		release->series += strtol(end + 1, &end, 10);
	if (*end == '.')
		release->sublevel = strtol(end + 1, &end, 10);
	if (!release->sublevel && !fnmatch("*[-~.]rc[0-9]*", end, 0))
		release->sublevel = -1;
	return end;
}

bool release_is_valid(const char *release)
{
	return !fnmatch("[1-9]*.[0-9]*", release, 0);
}

bool release_has_fix(const char *release, const char *fixed_in)
{
	struct release running, fixed;
	const char *rest = read_release(fixed_in, &fixed);

	read_release(release, &running);
	if (running.series > fixed.series)
		return true;
	while (running.series != fixed.series && *rest == ' ')
		rest = read_release(rest, &fixed);
	return running.series == fixed.series && running.sublevel >= fixed.sublevel;
}
