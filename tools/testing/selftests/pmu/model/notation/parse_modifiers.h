/* SPDX-License-Identifier: GPL-2.0-only */
/* Reading modifiers: perf's letters, or libpfm4's words. Only the parser includes this. */
#ifndef PMU_MODEL_NOTATION_PARSE_MODIFIERS_H
#define PMU_MODEL_NOTATION_PARSE_MODIFIERS_H

#include "model/notation/scan.h"

/* Reads a member's, if any. @name is its first word, and @slashes says that it has terms. */
bool parse_modifiers(struct parser *parser, const struct token *name, bool slashes,
		     struct member *member, struct member_parts *parts);

bool apply_group_modifiers(struct parser *parser, const struct token *letters,
			   struct member *member, struct member_parts *parts, bool leader);

/* Whether the word that @text starts with is a modifier, or several. */
bool starts_modifiers(const char *text);

static inline bool is_libpfm_generic(const struct token *name)
{
	return !strncasecmp(name->text, "PERF_COUNT_", strlen("PERF_COUNT_"));
}

/* libpfm4 takes a dot for a colon, so this gives back what the last word has from a dot on. */
void end_at_dot(struct parser *parser, struct token *word);

#endif
