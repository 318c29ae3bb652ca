// SPDX-License-Identifier: GPL-2.0-only
/*
 * Reading perf's notation:
 *
 *	line   = item { "," item } [ "#" comment ]
 *	item   = "{" member { "," member } "}" [ ":" modifiers ] | member
 *	member = event [ ":" modifiers ] | ( event | pmu ) "/" terms "/" [ modifiers ]
 */
#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "model/names.h"
#include "model/notation.h"

#define UTF8_BOM "\xef\xbb\xbf"

struct token {
	const char *start;
	char text[NOTATION_MAX_NAME];
};

/* Returns false, so that a caller can return its result. */
static __printf(3, 4) bool fail(struct parser *parser, const char *where, const char *format, ...)
{
	va_list args;

	parser->column = (int)(where - parser->text) + 1;
	va_start(args, format);
	vsnprintf(parser->message, sizeof(parser->message), format, args);
	va_end(args);
	return false;
}

/* The next character that is not a space, or NUL at a comment. */
static char peek(struct parser *parser)
{
	while (isspace((unsigned char)*parser->at))
		parser->at++;
	if (*parser->at == '#')
		return '\0';
	return *parser->at;
}

static bool take(struct parser *parser, char wanted)
{
	if (peek(parser) != wanted)
		return false;
	parser->at++;
	return true;
}

static bool expected(struct parser *parser, const char *what)
{
	unsigned char found = peek(parser);

	if (!found)
		return fail(parser, parser->at, "expected %s before the end of the line", what);
	if (isprint(found))
		return fail(parser, parser->at, "expected %s, found '%c'", what, found);
	return fail(parser, parser->at, "expected %s, found byte 0x%02x", what, found);
}

static bool is_word_character(char c)
{
	return isalnum((unsigned char)c) || c == '_' || c == '-' || c == '.';
}

static bool take_token(struct parser *parser, struct token *token, const char *what)
{
	size_t length = 0;

	peek(parser);
	token->start = parser->at;
	token->text[0] = '\0';
	for (; is_word_character(*parser->at); parser->at++) {
		if (length == sizeof(token->text) - 1)
			return fail(parser, token->start, "a name has at most %zu characters",
				    length);
		token->text[length++] = *parser->at;
	}
	token->text[length] = '\0';
	return length || expected(parser, what);
}

/* @digits is the part of @token that holds the number, which is hexadecimal after 0x. */
static bool to_number(struct parser *parser, const struct token *token, const char *digits,
		      int base, u64 *value)
{
	char *end;

	errno = 0;
	*value = strtoull(digits, &end, strncasecmp(digits, "0x", 2) ? base : 16);
	if (*end || *digits == '-')
		return fail(parser, token->start,
			    "'%s' is not a number; write hexadecimal with 0x before it",
			    token->text);
	return !errno || fail(parser, token->start, "'%s' does not fit in 64 bits", token->text);
}

static bool is_hex(const char *digits)
{
	digits += strncasecmp(digits, "0x", 2) ? 0 : 2;
	return *digits && !digits[strspn(digits, "0123456789abcdefABCDEF")];
}

static bool parse_event(struct parser *parser, const struct token *name, struct member *member)
{
	member->source = SOURCE_RAW;
	if (tolower((unsigned char)name->text[0]) == 'r' && is_hex(name->text + 1))
		return to_number(parser, name, name->text + 1, 16, &member->config);
	if (generic_event_find(name->text, member) ||
	    (parser->pmu && pmu_alias(parser->pmu, name->text, &member->config)) ||
	    (parser->lookup && parser->lookup(parser->context, name->text, &member->config)))
		return true;
	if (is_hex(name->text))
		return fail(parser, name->start, "unknown event '%s'; a raw code is written r%s",
			    name->text, name->text);
	memcpy(parser->unknown_name, name->text, sizeof(name->text));
	return fail(parser, name->start, "unknown event '%s'", name->text);
}

static const struct named_bit *find_bit(const struct named_bit *list, const char *name)
{
	while (list->name && strcasecmp(list->name, name) != 0)
		list++;
	return list->name ? list : NULL;
}

static bool parse_branch_type(struct parser *parser, struct member *member)
{
	const struct named_bit *type;
	struct token token;

	if (!take_token(parser, &token, "a branch type"))
		return false;
	type = find_bit(branch_types, token.text);
	if (!type)
		return fail(parser, token.start, "unknown branch type '%s'", token.text);
	member->branch_filter |= type->bit;
	return true;
}

/* The value of name= means nothing to the kernel. */
static bool skip_label(struct parser *parser)
{
	struct token label;
	const char *end;

	if (!take(parser, '\''))
		return take_token(parser, &label, "a name");
	end = strchr(parser->at, '\'');
	if (!end)
		return fail(parser, parser->at - 1, "this quote is never closed");
	parser->at = end + 1;
	return true;
}

static bool fits(struct parser *parser, const struct token *name, u64 value, u64 max)
{
	return value <= max ||
	       fail(parser, name->start, "%s is at most %#llx, not %#llx", name->text, max, value);
}

static bool is(const struct token *token, const char *word)
{
	return !strcasecmp(token->text, word);
}

/* Returns 1 if @name is a term that takes a number, 0 if it is none, -1 on an error. */
static int set_term(struct parser *parser, const struct token *name, u64 value,
		    struct member *member)
{
	const struct named_bit *flag = find_bit(flag_terms, name->text);
	const struct field *field = NULL;
	/* Above these sizes a generic config names another PMU, or means nothing. */
	u64 max = member->source == SOURCE_CACHE    ? BITS(0, 23) :
		  member->source == SOURCE_HARDWARE ? BITS(0, 31) :
						      ~0ULL;

	if (parser->pmu && member->source == SOURCE_RAW)
		field = pmu_field(parser->pmu, name->text);

	if (field) {
		/* As in perf, terms that overlap are ORed. */
		*(field->word == WORD_CODE ? &member->config :
					     &member->config1) |= FIELD_PUT(field->mask, value);
		max = FIELD_GET(field->mask, ~0ULL);
	} else if (is(name, "config") || is(name, "event")) {
		member->config = value;
	} else if (is(name, "config1")) {
		member->config1 = value;
		max = ~0ULL;
	} else if (is(name, "period") || is(name, "freq")) {
		member->period = value;
		member->flags &= ~MEMBER_FREQ;
		member->flags |= is(name, "freq") ? MEMBER_FREQ : 0;
		max = BITS(0, 62);
	} else if (is(name, "sample_type")) {
		member->sample_type = value;
		max = BITS(0, 9);
	} else if (is(name, "branch_sample_type")) {
		member->branch_filter = value;
		max = BITS(0, 17);
	} else if (is(name, "no-inherit")) {
		member->flags &= ~MEMBER_INHERIT;
		max = 1;
	} else if (flag) {
		member->flags = value ? member->flags | flag->bit : member->flags & ~flag->bit;
		max = 1;
	} else {
		return 0;
	}
	return fits(parser, name, value, max) ? 1 : -1;
}

/* An event's name among the terms, as in cpu/mem-loads,thresh_cmp=10/. */
static bool parse_event_term(struct parser *parser, const struct token *name, struct member *member)
{
	struct member named = {};

	if (member->source == SOURCE_MSR && is(name, "tsc"))
		return true;
	if (member->source != SOURCE_RAW)
		return fail(parser, name->start, "unknown term '%s'", name->text);
	if (!parse_event(parser, name, &named))
		return false;
	if (!member_is_core(&named) || (named.source != SOURCE_RAW && member->config))
		return fail(parser, name->start, "'%s' cannot be combined with a raw code",
			    name->text);
	member->source = named.source;
	member->config |= named.config;
	return true;
}

static bool parse_term(struct parser *parser, struct member *member)
{
	struct token name, number;
	bool has_value;
	u64 value = 1;
	int known;

	if (!take_token(parser, &name, "a term"))
		return false;
	has_value = take(parser, '=');
	if (has_value && is(&name, "name"))
		return skip_label(parser);
	if (has_value && is(&name, "branch_type"))
		return parse_branch_type(parser, member);
	if (has_value && !(take_token(parser, &number, "a number") &&
			   to_number(parser, &number, number.text, 10, &value)))
		return false;

	known = set_term(parser, &name, value, member);
	if (known)
		return known > 0;
	if (has_value)
		return fail(parser, name.start, "unknown term '%s'", name.text);
	return parse_event_term(parser, &name, member);
}

static bool parse_terms(struct parser *parser, struct member *member)
{
	if (take(parser, '/'))
		return true;
	do {
		if (!parse_term(parser, member))
			return false;
	} while (take(parser, ','));
	return take(parser, '/') || expected(parser, "',' or '/'");
}

/* Among the excludes in @all, naming one place to count shuts out those not named. */
static void count_in(u32 *flags, u32 *named, u32 all, u32 place)
{
	if (!((*flags | *named) & all))
		*flags |= all;
	*named |= place;
	*flags &= ~place;
}

static bool apply_modifiers(struct parser *parser, const struct token *token, u32 *flags,
			    bool leader)
{
	const u32 places = MEMBER_EXCLUDE_HOST | MEMBER_EXCLUDE_GUEST;
	u32 named = 0;

	for (const char *c = token->text; *c; c++) {
		if (*c == 'u')
			count_in(flags, &named, MEMBER_EXCLUDE_LEVELS, MEMBER_EXCLUDE_USER);
		else if (*c == 'k')
			count_in(flags, &named, MEMBER_EXCLUDE_LEVELS, MEMBER_EXCLUDE_KERNEL);
		else if (*c == 'h')
			count_in(flags, &named, MEMBER_EXCLUDE_LEVELS, MEMBER_EXCLUDE_HV);
		else if (*c == 'G')
			count_in(flags, &named, places, MEMBER_EXCLUDE_GUEST);
		else if (*c == 'H')
			count_in(flags, &named, places, MEMBER_EXCLUDE_HOST);
		else if (*c == 'I')
			*flags |= MEMBER_EXCLUDE_IDLE;
		else if (*c == 'D')
			*flags |= leader ? MEMBER_PINNED : 0;
		else if (*c == 'e')
			*flags |= leader ? MEMBER_EXCLUSIVE : 0;
		else if (!strchr("pPSWb", *c)) /* these have no bearing on a group's fit */
			return fail(
				parser, token->start + (c - token->text),
				"unknown modifier '%c'; the modifiers are u k h G H I D e p P S W b",
				*c);
	}
	return true;
}

static enum source find_source(const struct token *name)
{
	for (int source = SOURCE_RAW; source < NR_SOURCES; source++)
		if (is(name, source_names[source]))
			return source;
	return SOURCE_NONE;
}

static bool parse_member(struct parser *parser, struct group *group)
{
	struct member member = {};
	struct token name, modifiers;
	const char *end;
	bool slashes;

	if (!take_token(parser, &name, "an event"))
		return false;
	if (group->count == GROUP_MAX_MEMBERS)
		return fail(parser, name.start, "a group has at most %d members",
			    GROUP_MAX_MEMBERS);

	slashes = take(parser, '/');
	member.source = slashes ? find_source(&name) : SOURCE_NONE;
	if (member.source == SOURCE_NONE && !parse_event(parser, &name, &member))
		return false;
	if (slashes && !parse_terms(parser, &member))
		return false;
	if ((slashes && is_word_character(*parser->at)) || take(parser, ':')) {
		if (!take_token(parser, &modifiers, "modifiers") ||
		    !apply_modifiers(parser, &modifiers, &member.flags, group->count == 0))
			return false;
	}

	for (end = parser->at; isspace((unsigned char)end[-1]);)
		end--;
	parser->members[group->count] = (struct span){ (int)(name.start - parser->text),
						       (int)(end - name.start) };
	group_add(group, member);
	return true;
}

static bool parse_item(struct parser *parser, struct group *group)
{
	struct token modifiers;

	if (!take(parser, '{'))
		return parse_member(parser, group);
	do {
		if (!parse_member(parser, group))
			return false;
	} while (take(parser, ','));
	if (!take(parser, '}'))
		return expected(parser, "',' or '}'");
	if (!take(parser, ':'))
		return true;
	if (!take_token(parser, &modifiers, "modifiers"))
		return false;
	for (int i = 0; i < group->count; i++)
		if (!apply_modifiers(parser, &modifiers, &group->members[i].flags, i == 0))
			return false;
	return true;
}

void parser_start(struct parser *parser, const char *text)
{
	parser->text = text + (strncmp(text, UTF8_BOM, 3) ? 0 : 3);
	parser->at = parser->text;
	parser->started = false;
	parser->unknown_name[0] = '\0';
}

int parser_next(struct parser *parser, struct group *group)
{
	/* A comma may end a line, as it does where a long list was broken up. */
	if (parser->started)
		take(parser, ',');
	if (!peek(parser))
		return 0;
	parser->started = true;
	group->count = 0;
	group->cpu_wide = false;
	if (!parse_item(parser, group))
		return -1;
	return !peek(parser) || peek(parser) == ',' || expected(parser, "','") ? 1 : -1;
}

void group_from_text(struct group *group, const struct pmu *pmu, const char *text)
{
	struct parser parser = { .pmu = pmu };

	parser_start(&parser, text);
	if (parser_next(&parser, group) == 1 && !peek(&parser))
		return;
	fprintf(stderr, "'%s' is not one group: column %d: %s\n", text, parser.column,
		parser.message);
	abort();
}
