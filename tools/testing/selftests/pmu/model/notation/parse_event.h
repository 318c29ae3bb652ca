/* SPDX-License-Identifier: GPL-2.0-only */
/* Reading what a member counts: its name or code, and its terms. Only the parser includes this. */
#ifndef PMU_MODEL_NOTATION_PARSE_EVENT_H
#define PMU_MODEL_NOTATION_PARSE_EVENT_H

#include "model/notation/scan.h"

#define NO_COUNTER_ADVICE \
	"a tracepoint or breakpoint, which takes no counter; write dummy in its place"

/* Sets source and config from a raw code or a name. */
bool parse_event(struct parser *parser, const struct token *name, struct member *member);

/* The same from perf's type:config, of which @type has been taken. */
bool parse_numeric_event(struct parser *parser, const struct token *type, struct member *member);

/* @name is period or freq. */
bool set_period(struct parser *parser, const struct token *name, u64 value, struct member *member);

/* Reads from after the opening slash to the closing one. */
bool parse_terms(struct parser *parser, struct member *member);

#endif
