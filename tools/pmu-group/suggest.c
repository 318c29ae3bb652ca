// SPDX-License-Identifier: GPL-2.0-only
#include <ctype.h>
#include <string.h>

#include "model/notation.h"
#include "model/notation/names.h"
#include "pmu-group/catalog.h"
#include "pmu-group/suggest.h"

#define MAX_SUGGESTIONS 3

struct ranking {
	const char *typed;
	int count;
	struct suggestion {
		int distance;
		char name[NOTATION_MAX_NAME];
	} best[MAX_SUGGESTIONS + 1];
};

static int smaller(int a, int b)
{
	return a < b ? a : b;
}

static int folded(char c)
{
	return c == '-' ? '_' : tolower((unsigned char)c);
}

/* Levenshtein's. @typed is shorter than NOTATION_MAX_NAME. */
static int edit_distance(const char *typed, const char *name)
{
	int length = (int)strlen(typed), row[NOTATION_MAX_NAME] = {};

	for (int i = 0; i <= length; i++)
		row[i] = i;
	for (; *name; name++) {
		int diagonal = row[0]++;

		for (int i = 1; i <= length; i++) {
			int replaced = diagonal + (folded(typed[i - 1]) != folded(*name));

			diagonal = row[i];
			row[i] = smaller(replaced, smaller(row[i], row[i - 1]) + 1);
		}
	}
	return row[length];
}

static void consider(struct ranking *ranking, const char *name)
{
	int distance = edit_distance(ranking->typed, name), at = ranking->count;

	if (distance > 1 + (int)strlen(ranking->typed) / 3 && !strcasestr(name, ranking->typed))
		return;
	for (; at && ranking->best[at - 1].distance > distance; at--)
		ranking->best[at] = ranking->best[at - 1];
	ranking->best[at].distance = distance;
	text_append(&(struct text){ ranking->best[at].name, NOTATION_MAX_NAME, 0 }, name);
	ranking->count = smaller(ranking->count + 1, MAX_SUGGESTIONS);
}

const char *suggest_names(struct text *text, const char *typed)
{
	struct ranking ranking = { .typed = text_append(TEXT(NOTATION_MAX_NAME), typed) };
	const struct named_code *names;
	int count = catalog_all(&names);

	for (const struct named_event *event = generic_events; event->name; event++)
		consider(&ranking, event->name);
	for (int i = 0; i < NR_CACHE_EVENTS; i++) {
		struct member member = cache_event(i);

		consider(&ranking, MEMBER_TEXT(&member));
	}
	for (int i = 0; i < count; i++)
		consider(&ranking, names[i].name);
	for (int i = 0; i < ranking.count; i++)
		text_add(text, "%s%s", i ? ", " : "", ranking.best[i].name);
	return text->string;
}
