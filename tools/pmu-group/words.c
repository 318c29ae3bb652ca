// SPDX-License-Identifier: GPL-2.0-only
#include <stdlib.h>
#include <string.h>

#include "pmu-group/util.h"
#include "pmu-group/words.h"

void words_add(struct words *words, const char *word)
{
	words->items = grown(words->items, words->count, sizeof(*words->items));
	words->items[words->count++] = formatted("%s", word);
}

bool words_have(const struct words *words, const char *word)
{
	for (int i = 0; i < words->count; i++)
		if (!strcmp(words->items[i], word))
			return true;
	return false;
}

void words_free(struct words *words)
{
	while (words->count)
		free(words->items[--words->count]);
	free(words->items);
	words->items = NULL;
}
