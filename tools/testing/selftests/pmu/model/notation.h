/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Groups are read and written in perf's notation, such as {r14242,cycles:u}, so that one can be
 * pasted into perf stat -e. notation/parse.c has the grammar.
 */
#ifndef PMU_MODEL_NOTATION_H
#define PMU_MODEL_NOTATION_H

#include "model/pmu.h"

/* The size of the longest name or number, with its NUL. */
#define NOTATION_MAX_NAME 128

/* A part of the parser's text, in bytes. */
struct span {
	int start;
	int length;
};

/* perf's modifiers. A set of them has one bit for each place in this string. */
#define MODIFIERS "ukhGHIDepPSWbRX"

/* Where a member's parts are, for a tool that rewrites it. One that it lacks has length 0. */
struct member_parts {
	struct span event; /* everything but the modifiers */
	struct span name; /* the name that was found among the PMU's events, or by .lookup */
	struct span modifiers;
	u32 letters; /* the set of its own modifiers and its group's */
	bool has_pmu; /* it is written as PMU/TERMS/ */
	bool translated; /* the parser's .translate read it */
	bool outside; /* the parser's .outside read it */
};

struct parser {
	/* The caller sets these, and each is optional. */
	const struct pmu *pmu; /* gives the names of fields, such as thresh_cmp, and of events */
	bool (*lookup)(const char *name, u64 *code); /* finds further names, such as PM_CYC */
	/*
	 * These two are offered an event that the parser cannot read. They return its length, or 0
	 * if they cannot read it either. .translate is for core events in another notation, such as
	 * libpfm4's EVENT:UMASK, and .outside is for the events of other PMUs.
	 */
	int (*translate)(const char *text, struct member *member);
	int (*outside)(const char *text, struct member *member);
	/* Returns the source of any other PMU whose event is written as NAME/config=.../. */
	u32 (*find_device)(const char *name);
	bool translate_first; /* offer .translate every event, before the parser tries it */
	bool atom_first; /* a name that both kinds of core have means cpu_atom's event */

	/* Where the last group and its members are in the text. */
	struct span group;
	struct span group_modifiers;
	struct span members[GROUP_MAX_MEMBERS];
	struct member_parts parts[GROUP_MAX_MEMBERS];

	/* These are set on an error. */
	int column;
	char message[256];
	char unknown_name[NOTATION_MAX_NAME]; /* empty unless the error is an unknown name */

	/* The rest is the parser's own state. */
	const char *text; /* the line */
	const char *at; /* the next character to read */
	const char *taken; /* the end of the last word or punctuation that was read */
	struct span table_name; /* becomes the .name of the member's parts */
	bool started; /* an item of this line has been read */
	char quote; /* the quotation mark that is open, or NUL */
};

/* Starts on one line of input: groups and lone events, with commas between them. */
void parser_start(struct parser *parser, const char *text);

/* Returns 1 with the next group, 0 at the end of the line, or -1 on an error. */
int parser_next(struct parser *parser, struct group *group);

/* Reads the last group again, as after a change of .translate_first or .atom_first. */
bool parser_again(struct parser *parser, struct group *group);

/* Parses one group that is written in our own source. A mistake there is a bug, so it aborts. */
void group_from_text(struct group *group, const struct pmu *pmu, const char *text);

/*
 * Writes everything about a member except what it counts: as modifiers where it can, and otherwise
 * as terms, each after a comma.
 */
void attributes_format(struct text *terms, struct text *modifiers, const struct member *member,
		       bool leader);

/* These append a member or a group, in a form that parses back to the same thing. */
const char *member_format(struct text *text, const struct member *member, bool leader);
const char *group_format(struct text *text, const struct group *group);

/* Sizes for the text of a member that has every term, and of a group of such members. */
#define MEMBER_TEXT_SIZE 448
#define GROUP_TEXT_SIZE (GROUP_MAX_MEMBERS * MEMBER_TEXT_SIZE)
#define MEMBER_TEXT(member) member_format(TEXT(MEMBER_TEXT_SIZE), member, true)

/* Returns the group's text, which is valid until the next call. */
const char *group_text(const struct group *group);

#endif
