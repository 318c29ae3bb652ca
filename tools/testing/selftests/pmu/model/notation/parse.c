// SPDX-License-Identifier: GPL-2.0-only
/*
 * Reading perf's notation:
 *
 *	line   = item { "," item } [ "#" comment ]
 *	item   = member | [ label ] "{" member { "," member } "}" [ ":" modifiers ]
 *	member = ( event | ( event | pmu ) "/" terms "/" [ modifiers ] ) { ":" modifiers }
 */
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "model/notation/names.h"
#include "model/notation/parse_event.h"
#include "model/notation/parse_modifiers.h"

/* Linux names Arm's core PMU after the core, as in armv8_pmuv3_0 and armv9_neoverse_n2. */
static bool names_core_pmu(const struct pmu *pmu, const struct token *name)
{
	return pmu && pmu->sysfs_name && !fnmatch(pmu->sysfs_name, name->text, FNM_CASEFOLD);
}

/* Sets the source, if @name is a PMU's. */
static void find_source(const struct parser *parser, const struct token *name,
			struct member *member)
{
	for (int source = SOURCE_RAW; source < NR_SOURCES; source++)
		if (token_is(name, source_names[source]))
			member->source = source;
	if ((!parser->pmu || parser->pmu->atom) && token_is(name, "cpu_atom"))
		member->flags |= MEMBER_ATOM;
	if (member->flags & MEMBER_ATOM || names_core_pmu(parser->pmu, name))
		member->source = SOURCE_RAW;
}

static bool has_table(const struct pmu *pmu, const struct token *table)
{
	return pmu && pmu->libpfm_name &&
	       (token_is(table, pmu->libpfm_name) || token_is(table, pmu->family));
}

/* Steps over the table's name in libpfm4's own forms: power10::PM_CYC and perf::cycles. */
static bool skip_table_prefix(struct parser *parser, struct token *name)
{
	bool generic = token_is(name, "perf");
	struct member ignored;

	if (parser->at[0] == ':' && parser->at[1] == ':') {
		if (!generic && !token_is(name, "perf_raw") && !has_table(parser->pmu, name))
			return scan_fail(parser, name->start,
					 "'%s::' names the events of another PMU", name->text);
		parser->at += 2;
		if (!scan_token(parser, name, "an event"))
			return false;
	} else {
		generic = false;
	}
	if (is_libpfm_generic(name))
		end_at_dot(parser, name);
	return !generic || generic_event_find(name->text, &ignored) ||
	       scan_fail(parser, name->start,
			 "'%s' is no hardware, cache or software event of perf's", name->text);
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
	/* The kernel names its subsystems in lower case. */
	if (parser->outside || *after != ':' || !islower((unsigned char)name->text[0]) ||
	    starts_modifiers(after + 1))
		return false;
	return scan_fail(parser, name->start,
			 "unknown event '%s', unless '%s:' starts " NO_COUNTER_ADVICE, name->text,
			 name->text);
}

static bool starts_numeric_event(const struct parser *parser, const struct token *name)
{
	return isdigit((unsigned char)name->text[0]) && is_hex(name->text) &&
	       parser->at[0] == ':' && isdigit((unsigned char)parser->at[1]);
}

static bool parse_described(struct parser *parser, struct token *name, struct member *member,
			    struct member_parts *parts)
{
	bool slashes;

	if (!skip_table_prefix(parser, name))
		return false;
	if (starts_numeric_event(parser, name) && !parse_numeric_event(parser, name, member))
		return false;
	slashes = scan_take(parser, '/');
	if (slashes && member->source == SOURCE_NONE) {
		find_source(parser, name, member);
		parts->has_pmu = member->source != SOURCE_NONE;
	}
	if (member->source == SOURCE_NONE && !parse_event(parser, name, member))
		return foreign_event(parser, name, slashes);
	return !slashes || parse_terms(parser, member);
}

/* Lets the caller's .translate or .outside read the event at @start. */
static bool offer(struct parser *parser, int (*reader)(const char *, struct member *),
		  const char *start, struct member *member)
{
	struct member read = { .flags = parser->atom_first ? MEMBER_ATOM : 0 };
	int length = reader ? reader(start, &read) : 0;

	if (!length)
		return false;
	*member = read;
	parser->at = start + length;
	parser->taken = parser->at;
	parser->table_name = (struct span){};
	parser->unknown_name[0] = '\0';
	return true;
}

/* Whether what follows a name makes it libpfm4's TABLE::EVENT or EVENT:UMASK. */
static bool continues_as_libpfm(const char *text)
{
	return text[0] == ':' && (text[1] == ':' || !starts_modifiers(text + 1));
}

/* Reads all of a member but its modifiers. */
static bool parse_any_event(struct parser *parser, struct token *name, struct member *member,
			    struct member_parts *parts)
{
	bool translate_first = parser->translate_first || continues_as_libpfm(parser->at);
	const char *start = name->start;

	parts->translated = translate_first && offer(parser, parser->translate, start, member);
	if (!parts->translated && parse_described(parser, name, member, parts))
		return true;
	if (!translate_first && parser->unknown_name[0] && !parts->has_pmu)
		parts->translated = offer(parser, parser->translate, start, member);
	if (parts->translated)
		return !scan_take(parser, '/') || parse_terms(parser, member);
	parts->outside = offer(parser, parser->outside, start, member);
	return parts->outside;
}

/* @name is the member's first word, which has been taken. */
static bool parse_member(struct parser *parser, struct token *name, struct group *group)
{
	const char *start = name->start;
	struct member_parts parts = {};
	struct member member = {};
	int index = group->count;

	if (index == GROUP_MAX_MEMBERS)
		return scan_fail(parser, start, "a group has at most %d members",
				 GROUP_MAX_MEMBERS);
	parser->table_name = (struct span){};
	if (!parse_any_event(parser, name, &member, &parts))
		return false;
	parts.event = span_from(parser, start);
	parts.name = parser->table_name;
	if (!parse_modifiers(parser, name, parser->taken[-1] == '/', &member, &parts))
		return false;
	parser->parts[index] = parts;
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
		if (!apply_group_modifiers(parser, &word, &group->members[i], &parser->parts[i],
					   i == 0))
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

bool parser_again(struct parser *parser, struct group *group)
{
	parser->at = parser->text + parser->group.start;
	group->count = 0;
	return parse_item(parser, group);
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
