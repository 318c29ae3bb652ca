// SPDX-License-Identifier: GPL-2.0-only
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "model/notation/scan.h"

#define UTF8_NO_BREAK_SPACE "\xc2\xa0"
#define UTF8_ZERO_WIDTH_SPACE "\xe2\x80\x8b"

bool scan_fail(struct parser *parser, const char *where, const char *format, ...)
{
	va_list args;

	parser->column = (int)(where - parser->text) + 1;
	va_start(args, format);
	vsnprintf(parser->message, sizeof(parser->message), format, args);
	va_end(args);
	return false;
}

/* Text copied from a web page has no-break spaces, and files that were joined have inner BOMs. */
static int space_length(const char *at)
{
	if (!(*at & 0x80))
		return *at == ' ' || (*at >= '\t' && *at <= '\r');
	if (!strncmp(at, UTF8_NO_BREAK_SPACE, 2))
		return 2;
	return !strncmp(at, UTF8_BOM, 3) || !strncmp(at, UTF8_ZERO_WIDTH_SPACE, 3) ? 3 : 0;
}

char scan_peek(struct parser *parser)
{
	for (int length; (length = space_length(parser->at));)
		parser->at += length;
	if (*parser->at == '#')
		return '\0';
	return *parser->at;
}

bool scan_take(struct parser *parser, char wanted)
{
	if (scan_peek(parser) != wanted)
		return false;
	parser->taken = ++parser->at;
	return true;
}

bool scan_expected(struct parser *parser, const char *what)
{
	unsigned char found = scan_peek(parser);

	if (!found)
		return scan_fail(parser, parser->at, "expected %s before the end of the line",
				 what);
	if (isprint(found))
		return scan_fail(parser, parser->at, "expected %s, found '%c'", what, found);
	if (found >= 0xfe)
		return scan_fail(parser, parser->at,
				 "this looks like UTF-16; save the file as UTF-8");
	return scan_fail(parser, parser->at, "expected %s, found byte 0x%02x", what, found);
}

bool scan_token(struct parser *parser, struct token *token, const char *what)
{
	size_t length = 0;

	scan_peek(parser);
	token->start = parser->at;
	token->text[0] = '\0';
	while (is_word_character(token->start[length]))
		length++;
	if (length >= sizeof(token->text))
		return scan_fail(parser, token->start, "a name has at most %zu characters",
				 sizeof(token->text) - 1);
	memcpy(token->text, token->start, length);
	token->text[length] = '\0';
	parser->at += length;
	parser->taken = parser->at;
	return length || scan_expected(parser, what);
}

bool scan_number(struct parser *parser, const struct token *token, const char *digits, int base,
		 u64 *value)
{
	char *end;

	errno = 0;
	*value = strtoull(digits, &end, strncasecmp(digits, "0x", 2) ? base : 16);
	if (*end || *digits == '-')
		return scan_fail(parser, token->start, "'%s' is not a number%s", token->text,
				 is_hex(digits) ? "; write hexadecimal with 0x before it" : "");
	return !errno ||
	       scan_fail(parser, token->start, "'%s' does not fit in 64 bits", token->text);
}
