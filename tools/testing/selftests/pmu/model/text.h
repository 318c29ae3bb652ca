/* SPDX-License-Identifier: GPL-2.0-only */
/* Appending to a string in a fixed buffer. What does not fit is dropped. */
#ifndef PMU_MODEL_TEXT_H
#define PMU_MODEL_TEXT_H

#include "model/types.h"

struct text {
	char *string;
	size_t size;
	size_t length;
};

/* An empty text that lives as long as the enclosing block. */
#define TEXT(bytes) (&(struct text){ .string = (char[bytes]){ "" }, .size = (bytes) })

/* Both return the whole string. */
__printf(2, 3) const char *text_add(struct text *text, const char *format, ...);
const char *text_append(struct text *text, const char *string);

void text_clear(struct text *text);

/* Whether @word is one of the words, parted by spaces, of @list. */
bool word_listed(const char *list, const char *word);

/* The same, where those are shell patterns. Case does not matter. */
bool pattern_listed(const char *patterns, const char *name);

#endif
