/* SPDX-License-Identifier: GPL-2.0-only */
/* The words and signs of the notation. Only the parser includes this. */
#ifndef PMU_MODEL_NOTATION_SCAN_H
#define PMU_MODEL_NOTATION_SCAN_H

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "model/notation.h"

#define UTF8_BOM "\xef\xbb\xbf"

struct token {
	const char *start;
	char text[NOTATION_MAX_NAME];
};

/* Both record an error and return false, so that a caller can return their result. */
__printf(3, 4) bool scan_fail(struct parser *parser, const char *where, const char *format, ...);
bool scan_expected(struct parser *parser, const char *what);

/* The next character that is not a space, or NUL at a comment. */
char scan_peek(struct parser *parser);

bool scan_take(struct parser *parser, char wanted);
bool scan_token(struct parser *parser, struct token *token, const char *what);

/* @digits is the part of @token that holds the number, which is hexadecimal after 0x. */
bool scan_number(struct parser *parser, const struct token *token, const char *digits, int base,
		 u64 *value);

/* From @start to the end of what was last taken. */
static inline struct span span_from(const struct parser *parser, const char *start)
{
	return (struct span){ (int)(start - parser->text), (int)(parser->taken - start) };
}

static inline bool is_word_character(char c)
{
	return isalnum((unsigned char)c) || c == '_' || c == '-' || c == '.';
}

static inline const char *hex_digits(const char *number)
{
	return number + (strncasecmp(number, "0x", 2) ? 0 : 2);
}

static inline bool is_hex(const char *number)
{
	const char *digits = hex_digits(number);

	return *digits && !digits[strspn(digits, "0123456789abcdefABCDEF")];
}

static inline bool token_is(const struct token *token, const char *word)
{
	return !strcasecmp(token->text, word);
}

#endif
