/* SPDX-License-Identifier: GPL-2.0-only */
/* Groups in perf's notation, such as {r14242,cycles:u}. */
#ifndef PMU_MODEL_NOTATION_H
#define PMU_MODEL_NOTATION_H

#include "model/pmu.h"

#define NOTATION_MAX_NAME 128

struct span {
	int start;
	int length;
};

/* perf's modifiers. A set of them has one bit for each place in this string. */
#define MODIFIERS "ukhGHIDepPSWbRX"

/* A part that a member lacks has length 0. */
struct member_parts {
	struct span event; /* all but the modifiers */
	struct span name; /* the one that the PMU's aliases or the lookup knew */
	struct span modifiers;
	u32 letters; /* the set of its modifiers and its group's */
	bool has_pmu; /* it is written as PMU/TERMS/ */
	bool translated; /* the parser's .translate took it */
	bool outside; /* the parser's .outside took it */
};

struct parser {
	/* Set by the caller. */
	const struct pmu *pmu; /* for format terms such as thresh_cmp=; may be NULL */
	bool (*lookup)(const char *name, u64 *code); /* for PM_*; may be NULL */
	/*
	 * Both are optional, are offered what the parser cannot read, and return the event's length
	 * or 0. The first takes core events in another notation, such as libpfm4's EVENT:UMASK.
	 */
	int (*translate)(const char *text, struct member *member);
	int (*outside)(const char *text, struct member *member);
	bool translate_first; /* it is offered even the names that perf has */
	bool atom_first; /* a name that both kinds of core have is cpu_atom's */

	/* Where the last group and its members stand in the text. */
	struct span group;
	struct span group_modifiers;
	struct span members[GROUP_MAX_MEMBERS];
	struct member_parts parts[GROUP_MAX_MEMBERS];

	/* Set on an error. */
	int column;
	char message[256];
	char unknown_name[NOTATION_MAX_NAME]; /* empty unless that was the trouble */

	const char *text;
	const char *at;
	const char *taken; /* the end of the last word or sign */
	struct span table_name;
	bool started;
	char quote;
};

/* Starts on one line of input: groups and lone events, with commas between them. */
void parser_start(struct parser *parser, const char *text);

/* Returns 1 with the next group, 0 at the end of the line, or -1 on an error. */
int parser_next(struct parser *parser, struct group *group);

/* Reads the last group again, as after a change of .translate_first or .atom_first. */
bool parser_again(struct parser *parser, struct group *group);

/* Parses text of our own that holds exactly one group. A mistake in it is a bug, and aborts. */
void group_from_text(struct group *group, const struct pmu *pmu, const char *text);

/* Appends the terms, each after a comma, and the modifiers that say all but what is counted. */
void attributes_format(struct text *terms, struct text *modifiers, const struct member *member,
		       bool leader);

/* Both append text that parses back to the same thing. */
const char *member_format(struct text *text, const struct member *member, bool leader);
const char *group_format(struct text *text, const struct group *group);

#define MEMBER_TEXT_SIZE 448
#define GROUP_TEXT_SIZE (GROUP_MAX_MEMBERS * MEMBER_TEXT_SIZE)
#define MEMBER_TEXT(member) member_format(TEXT(MEMBER_TEXT_SIZE), member, true)

/* The group's text, valid until the next call. */
const char *group_text(const struct group *group);

#endif
