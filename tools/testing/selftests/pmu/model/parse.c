// SPDX-License-Identifier: GPL-2.0-only
/*
 * Reading perf's notation:
 *
 *	line   = item { "," item } [ "#" comment ]
 *	item   = member | [ label ] "{" member { "," member } "}" [ ":" modifiers ]
 *	member = event [ ":" modifiers ] | ( event | pmu ) "/" terms "/" [ modifiers ]
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "model/names.h"
#include "model/parse_event.h"

#define MODIFIERS "ukhGHIDepPSWbR"

/* Among the excludes in @all, naming one place to count shuts out those not named. */
static void count_in(u32 *flags, u32 *named, u32 all, u32 place)
{
	if (!((*flags | *named) & all))
		*flags |= all;
	*named |= place;
	*flags &= ~place;
}

static bool apply_modifiers(struct parser *parser, const struct token *token, u32 *flags,
			    bool may_pin)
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
			*flags |= may_pin ? MEMBER_PINNED : 0;
		else if (*c == 'e')
			*flags |= may_pin ? MEMBER_EXCLUSIVE : 0;
		else if (!strchr(MODIFIERS, *c)) /* the rest have no bearing on a group's fit */
			return scan_fail(
				parser, token->start + (c - token->text),
				"unknown modifier '%c'; the modifiers are u k h G H I D e p P S W b R",
				*c);
	}
	return true;
}

static enum source find_source(const struct token *name)
{
	for (int source = SOURCE_RAW; source < NR_SOURCES; source++)
		if (token_is(name, source_names[source]))
			return source;
	return SOURCE_NONE;
}

/* Steps over the table's name in libpfm4's own form, power10::PM_CYC. */
static bool skip_table_prefix(struct parser *parser, struct token *name)
{
	if (parser->at[0] != ':' || parser->at[1] != ':')
		return true;
	if (!parser->pmu || !parser->pmu->libpfm_name || !token_is(name, parser->pmu->libpfm_name))
		return scan_fail(parser, name->start, "'%s::' names the events of another PMU",
				 name->text);
	parser->at += 2;
	return scan_token(parser, name, "an event");
}

/* Says more where an unknown name starts something that perf reads and no description covers. */
static bool foreign_event(struct parser *parser, const struct token *name, bool slashes)
{
	const char *after = parser->at;

	if (!parser->unknown_name[0])
		return false;
	if (slashes)
		return scan_fail(parser, name->start,
				 "unknown event or PMU '%s'; only the core PMU, cpu, is described",
				 name->text);
	if (*after != ':' || !is_word_character(after[1 + strspn(after + 1, MODIFIERS)]))
		return false;
	parser->unknown_name[0] = '\0';
	return scan_fail(
		parser, name->start,
		"'%s:' starts a tracepoint or breakpoint, which takes no counter; write dummy in its place",
		name->text);
}

/* @name is the member's first word, which has been taken. */
static bool parse_member(struct parser *parser, struct token *name, struct group *group)
{
	const char *start = name->start;
	struct member member = {};
	struct token modifiers;
	int index = group->count;
	bool slashes;

	if (index == GROUP_MAX_MEMBERS)
		return scan_fail(parser, start, "a group has at most %d members",
				 GROUP_MAX_MEMBERS);
	if (!skip_table_prefix(parser, name))
		return false;

	parser->table_name = (struct span){};
	slashes = scan_take(parser, '/');
	member.source = slashes ? find_source(name) : SOURCE_NONE;
	if (member.source == SOURCE_NONE && !parse_event(parser, name, &member))
		return foreign_event(parser, name, slashes);
	if (slashes && !parse_terms(parser, &member))
		return false;
	parser->parts[index] = (struct member_parts){ .event = span_from(parser, start),
						      .name = parser->table_name };

	if ((slashes && is_word_character(*parser->at)) || scan_take(parser, ':')) {
		if (!scan_token(parser, &modifiers, "modifiers") ||
		    !apply_modifiers(parser, &modifiers, &member.flags, true))
			return false;
		parser->parts[index].modifiers = span_from(parser, modifiers.start);
	}
	parser->members[index] = span_from(parser, start);
	group_add(group, member);
	return true;
}

static bool parse_item(struct parser *parser, struct group *group)
{
	struct token word;

	parser->group_modifiers = (struct span){};
	if (!scan_take(parser, '{')) {
		if (!scan_token(parser, &word, "an event"))
			return false;
		/* A word that touches a brace is the group's label. */
		if (*parser->at != '{')
			return parse_member(parser, &word, group);
		parser->at++;
	}
	do {
		if (!scan_token(parser, &word, "an event") || !parse_member(parser, &word, group))
			return false;
	} while (scan_take(parser, ','));
	if (!scan_take(parser, '}'))
		return scan_expected(parser, "',' or '}'");
	if (!scan_take(parser, ':'))
		return true;
	if (!scan_token(parser, &word, "modifiers"))
		return false;
	parser->group_modifiers = span_from(parser, word.start);
	for (int i = 0; i < group->count; i++)
		if (!apply_modifiers(parser, &word, &group->members[i].flags, i == 0))
			return false;
	return true;
}

/* A line copied from a shell or saved by a spreadsheet has quotes around its items. */
static void open_quote(struct parser *parser)
{
	if (!parser->quote && (scan_take(parser, '"') || scan_take(parser, '\'')))
		parser->quote = parser->at[-1];
}

static void close_quote(struct parser *parser)
{
	if (parser->quote && scan_take(parser, parser->quote))
		parser->quote = '\0';
}

void parser_start(struct parser *parser, const char *text)
{
	parser->text = text + (strncmp(text, UTF8_BOM, 3) ? 0 : 3);
	parser->at = parser->text;
	parser->started = false;
	parser->quote = '\0';
	parser->unknown_name[0] = '\0';
}

int parser_next(struct parser *parser, struct group *group)
{
	const char *start;

	/* A comma may end a line, as it does where a long list was broken up. */
	if (parser->started) {
		scan_take(parser, ',');
		close_quote(parser);
	}
	open_quote(parser);
	if (!scan_peek(parser))
		return !parser->quote || scan_expected(parser, "a closing quote") ? 0 : -1;
	start = parser->at;
	parser->started = true;
	group->count = 0;
	group->cpu_wide = false;
	if (!parse_item(parser, group))
		return -1;
	parser->group = span_from(parser, start);
	close_quote(parser);
	return !scan_peek(parser) || scan_peek(parser) == ',' || scan_expected(parser, "','") ? 1 :
												-1;
}

void group_from_text(struct group *group, const struct pmu *pmu, const char *text)
{
	struct parser parser = { .pmu = pmu };

	parser_start(&parser, text);
	if (parser_next(&parser, group) == 1 && !scan_peek(&parser))
		return;
	fprintf(stderr, "'%s' is not one group: column %d: %s\n", text, parser.column,
		parser.message);
	abort();
}
