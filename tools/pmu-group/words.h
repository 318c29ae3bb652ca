/* SPDX-License-Identifier: GPL-2.0-only */
/* A growing list of strings. */
#ifndef PMU_GROUP_WORDS_H
#define PMU_GROUP_WORDS_H

#include <stdbool.h>

struct words {
	char **items;
	int count;
};

/* Copies the word. */
void words_add(struct words *words, const char *word);
bool words_have(const struct words *words, const char *word);
void words_free(struct words *words);

#endif
