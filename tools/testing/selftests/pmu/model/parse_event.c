// SPDX-License-Identifier: GPL-2.0-only
#include <string.h>

#include "model/names.h"
#include "model/parse_event.h"

/* As in perf, format fields are ORed with each other and with config=, in whatever order. */
struct draft {
	struct member *member;
	u64 fields[NR_WORDS];
};

static bool is_hex(const char *digits)
{
	digits += strncasecmp(digits, "0x", 2) ? 0 : 2;
	return *digits && !digits[strspn(digits, "0123456789abcdefABCDEF")];
}

static bool is_raw_code(const struct token *name)
{
	return tolower((unsigned char)name->text[0]) == 'r' && is_hex(name->text + 1);
}

static bool find_in_tables(struct parser *parser, const struct token *name, u64 *code)
{
	if (!(parser->pmu && pmu_alias(parser->pmu, name->text, code)) &&
	    !(parser->lookup && parser->lookup(parser->context, name->text, code)))
		return false;
	parser->table_name = (struct span){ (int)(name->start - parser->text),
					    (int)strlen(name->text) };
	return true;
}

bool parse_event(struct parser *parser, const struct token *name, struct member *member)
{
	member->source = SOURCE_RAW;
	if (is_raw_code(name))
		return scan_number(parser, name, name->text + 1, 16, &member->config);
	if (generic_event_find(name->text, member) || find_in_tables(parser, name, &member->config))
		return true;
	if (is_hex(name->text))
		return scan_fail(parser, name->start,
				 "unknown event '%s'; a raw code is written r%s", name->text,
				 name->text);
	memcpy(parser->unknown_name, name->text, strlen(name->text) + 1);
	return scan_fail(parser, name->start, "unknown event '%s'", name->text);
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

	if (!scan_token(parser, &token, "a branch type"))
		return false;
	type = find_bit(branch_types, token.text);
	if (!type)
		return scan_fail(parser, token.start, "unknown branch type '%s'", token.text);
	member->branch_filter |= type->bit;
	return true;
}

/* The value of name= means nothing to the kernel. */
static bool skip_label(struct parser *parser)
{
	struct token label;
	const char *end;

	if (!scan_take(parser, '\''))
		return scan_token(parser, &label, "a name");
	end = strchr(parser->at, '\'');
	if (!end)
		return scan_fail(parser, parser->at - 1, "this quote is never closed");
	for (; parser->at < end; parser->at++)
		if (!isprint((unsigned char)*parser->at))
			return scan_fail(parser, parser->at, "a label holds printable ASCII only");
	return scan_take(parser, '\'');
}

static bool parse_call_graph(struct parser *parser, struct member *member)
{
	struct token mode;

	if (!scan_token(parser, &mode, "fp, dwarf or no"))
		return false;
	if (token_is(&mode, "fp") || token_is(&mode, "dwarf"))
		member->sample_type |= PERF_SAMPLE_CALLCHAIN;
	else if (!token_is(&mode, "no"))
		return scan_fail(parser, mode.start, "call-graph is fp, dwarf or no, not '%s'",
				 mode.text);
	return true;
}

/* Terms of perf's that take a number or none, and have no bearing on a group's fit. */
static bool is_neutral(const struct token *name)
{
	return word_listed("config2 max-stack no-overwrite nr overwrite percore stack-size",
			   name->text);
}

static bool fits(struct parser *parser, const struct token *name, u64 value, u64 max)
{
	return value <= max || scan_fail(parser, name->start, "%s is at most %#llx, not %#llx",
					 name->text, max, value);
}

/* Returns 1 if @name is a term that takes a number, 0 if it is none, -1 on an error. */
static int set_term(struct parser *parser, const struct token *name, u64 value, struct draft *draft)
{
	struct member *member = draft->member;
	const struct named_bit *flag = find_bit(flag_terms, name->text);
	const struct field *field = NULL;
	/* Above these sizes a generic config names another PMU, or means nothing. */
	u64 max = member->source == SOURCE_CACHE    ? BITS(0, 23) :
		  member->source == SOURCE_HARDWARE ? BITS(0, 31) :
						      ~0ULL;

	if (parser->pmu && member_is_core(member) &&
	    (member->source == SOURCE_RAW || !token_is(name, "event")))
		field = pmu_field(parser->pmu, name->text);

	if (field) {
		draft->fields[field->word] |= FIELD_PUT(field->mask, value);
		max = FIELD_GET(field->mask, ~0ULL);
	} else if (token_is(name, "config") || token_is(name, "event")) {
		member->config = value;
	} else if (token_is(name, "config1")) {
		member->config1 = value;
		max = ~0ULL;
	} else if (token_is(name, "period") || token_is(name, "freq")) {
		member->period = value;
		member->flags &= ~MEMBER_FREQ;
		member->flags |= token_is(name, "freq") ? MEMBER_FREQ : 0;
		max = BITS(0, 62);
	} else if (token_is(name, "sample_type")) {
		member->sample_type = value;
		max = BITS(0, 9);
	} else if (token_is(name, "branch_sample_type")) {
		member->branch_filter = value;
		max = BITS(0, 17);
	} else if (token_is(name, "no-inherit")) {
		member->flags &= ~MEMBER_INHERIT;
		max = 1;
	} else if (token_is(name, "time")) {
		member->sample_type |= value ? PERF_SAMPLE_TIME : 0;
		max = 1;
	} else if (is_neutral(name)) {
		max = ~0ULL;
	} else if (flag) {
		member->flags = value ? member->flags | flag->bit : member->flags & ~flag->bit;
		max = 1;
	} else {
		return 0;
	}
	return fits(parser, name, value, max) ? 1 : -1;
}

/* An event's name among the terms, as in cpu/mem-loads,thresh_cmp=10/. */
static bool parse_event_term(struct parser *parser, const struct token *name, struct draft *draft)
{
	struct member *member = draft->member, named = {};

	if (member->source == SOURCE_MSR && token_is(name, "tsc"))
		return true;
	if (member->source == SOURCE_SOFTWARE && is_raw_code(name))
		return scan_number(parser, name, name->text + 1, 16, &member->config);
	if (member->source != SOURCE_RAW)
		return scan_fail(parser, name->start, "unknown term '%s'", name->text);
	if (!parse_event(parser, name, &named))
		return false;
	if (!member_is_core(&named) || (named.source != SOURCE_RAW && member->config))
		return scan_fail(parser, name->start, "'%s' cannot be combined with a raw code",
				 name->text);
	member->source = named.source;
	if (named.source == SOURCE_RAW)
		draft->fields[WORD_CODE] |= named.config;
	else
		member->config = named.config;
	return true;
}

static bool parse_term(struct parser *parser, struct draft *draft)
{
	struct token name, number;
	bool has_value;
	u64 value = 1;
	int known;

	if (!scan_token(parser, &name, "a term"))
		return false;
	has_value = scan_take(parser, '=');
	if (has_value && (token_is(&name, "name") || token_is(&name, "metric-id")))
		return skip_label(parser);
	if (has_value && token_is(&name, "branch_type"))
		return parse_branch_type(parser, draft->member);
	if (has_value && token_is(&name, "call-graph"))
		return parse_call_graph(parser, draft->member);
	if (has_value) {
		if (!scan_token(parser, &number, "a number"))
			return false;
		if (token_is(&name, "event") && !isdigit((unsigned char)number.text[0]) &&
		    !is_hex(number.text))
			return parse_event_term(parser, &number, draft);
		if (!scan_number(parser, &number, number.text, 10, &value))
			return false;
	}

	known = set_term(parser, &name, value, draft);
	if (known)
		return known > 0;
	if (has_value)
		return scan_fail(parser, name.start, "unknown term '%s'", name.text);
	return parse_event_term(parser, &name, draft);
}

static bool apply_fields(struct parser *parser, const char *start, const struct draft *draft)
{
	struct member *member = draft->member;

	if (draft->fields[WORD_CODE] && member->source != SOURCE_RAW) {
		if (!parser->pmu || pmu_code(parser->pmu, member, &member->config))
			return scan_fail(parser, start,
					 "this generic event has no code to add fields to");
		member->source = SOURCE_RAW;
	}
	member->config |= draft->fields[WORD_CODE];
	member->config1 |= draft->fields[WORD_CONFIG1];
	return true;
}

bool parse_terms(struct parser *parser, struct member *member)
{
	struct draft draft = { .member = member };
	const char *start = parser->at;

	if (scan_take(parser, '/'))
		return true;
	do {
		if (!parse_term(parser, &draft))
			return false;
	} while (scan_take(parser, ','));
	if (!scan_take(parser, '/'))
		return scan_expected(parser, "',' or '/'");
	return apply_fields(parser, start, &draft);
}
