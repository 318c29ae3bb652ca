// SPDX-License-Identifier: GPL-2.0-only
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "pmu-group/expression.h"

/* Functions whose argument is a name that is asked about, and not counted. */
#define QUERIES "has_event source_count strcmp_cpuid_str"

static bool in_symbol(char c)
{
	return isalnum((unsigned char)c) || (c && strchr("_.:@?\\#", c));
}

static const char *take_symbol(const char *at, struct text *symbol)
{
	text_clear(symbol);
	for (; in_symbol(*at); at++) {
		if (*at == '\\' && at[1])
			text_add(symbol, "%c", *++at);
		else
			text_add(symbol, "%c", *at == '@' ? '/' : *at);
	}
	return at;
}

bool expression_next_operand(const char **at, struct text *operand)
{
	while (**at) {
		char *number_end;

		if (!in_symbol(**at)) {
			++*at;
			continue;
		}
		if (isdigit((unsigned char)**at) || **at == '.') {
			strtod(*at, &number_end);
			if (!in_symbol(*number_end)) {
				*at = number_end;
				continue;
			}
		}
		*at = take_symbol(*at, operand);
		*at += strspn(*at, " \t\r\n");
		if (word_listed(QUERIES, operand->string))
			*at += strcspn(*at, ")");
		else if (**at != '(' && operand->string[0] != '#' &&
			 !word_listed("if else", operand->string))
			return true;
	}
	return false;
}
