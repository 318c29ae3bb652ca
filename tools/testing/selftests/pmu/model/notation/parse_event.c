// SPDX-License-Identifier: GPL-2.0-only
#include <string.h>

#include "model/event_table.h"
#include "model/notation/names.h"
#include "model/notation/parse_event.h"

/* The default of kernel.perf_event_max_stack. Beyond it the verdict is the machine's own. */
#define MAX_STACK 127

/* The others need more attributes than a member has. */
#define SAMPLE_TYPES \
	(GENMASK_ULL(9, 0) | PERF_SAMPLE_WEIGHT | PERF_SAMPLE_DATA_SRC | SAMPLE_WEIGHT_STRUCT)

/* What perf asks of the branch records for call-graph=lbr. */
#define LBR_CALL_GRAPH                                                                            \
	(PERF_SAMPLE_BRANCH_USER | PERF_SAMPLE_BRANCH_CALL_STACK | PERF_SAMPLE_BRANCH_NO_CYCLES | \
	 PERF_SAMPLE_BRANCH_NO_FLAGS | BRANCH_HW_INDEX)

/* As in perf, format fields are ORed with each other and with config=, in whatever order. */
struct draft {
	struct member *member;
	u64 fields[NR_INPUTS];
	bool has_event, has_call_graph;
};

static bool is_raw_code(const struct token *name)
{
	return tolower((unsigned char)name->text[0]) == 'r' && is_hex(name->text + 1);
}

/* Among the events of one kind of core. */
static bool find_described(const struct pmu *pmu, const char *name, u32 atom, struct member *member)
{
	if (pmu_alias(atom ? pmu->atom : pmu, name, &member->config)) {
		member->config1 = strcasecmp(name, "mem-loads") ? 0 : pmu->mem_loads_config1;
	} else {
		const struct listed_event *event = event_table_find(pmu->events, name, atom);

		if (!event)
			return false;
		member->config = event->member.config;
		member->config1 = event->member.config1;
	}
	member->flags |= atom;
	return true;
}

/* A name that stands @in_pmu, as in cpu_atom/NAME/, is of that kind of core or of none. */
static bool find_on_either_kind(const struct parser *parser, const char *name, bool in_pmu,
				struct member *member)
{
	const struct pmu *pmu = parser->pmu;
	u32 first = parser->atom_first ? MEMBER_ATOM : 0;

	if (!pmu)
		return false;
	if (in_pmu || !pmu->atom)
		return find_described(pmu, name, member->flags & MEMBER_ATOM, member);
	return find_described(pmu, name, first, member) ||
	       find_described(pmu, name, first ^ MEMBER_ATOM, member);
}

static bool find_in_tables(struct parser *parser, const struct token *name, bool in_pmu,
			   struct member *member)
{
	if (!find_on_either_kind(parser, name->text, in_pmu, member) &&
	    !(parser->lookup && parser->lookup(name->text, &member->config)))
		return false;
	parser->table_name = (struct span){ (int)(name->start - parser->text),
					    (int)strlen(name->text) };
	return true;
}

bool parse_event(struct parser *parser, const struct token *name, struct member *member)
{
	bool in_pmu = member->source == SOURCE_RAW;

	member->source = SOURCE_RAW;
	if (is_raw_code(name))
		return scan_number(parser, name, name->text + 1, 16, &member->config);
	if (generic_event_find(name->text, member) || find_in_tables(parser, name, in_pmu, member))
		return true;
	if (is_hex(name->text) && strlen(hex_digits(name->text)) <= 16)
		return scan_fail(parser, name->start,
				 "unknown event '%s'; a raw code is written r%s, in hexadecimal",
				 name->text, hex_digits(name->text));
	memcpy(parser->unknown_name, name->text, strlen(name->text) + 1);
	return scan_fail(parser, name->start, "unknown event '%s'", name->text);
}

static bool fits(struct parser *parser, const struct token *name, u64 value, u64 max)
{
	return value <= max || scan_fail(parser, name->start, "%s is at most %#llx, not %#llx",
					 name->text, max, value);
}

/* Above these sizes a generic config names another PMU, or means nothing. */
static u64 max_config(enum source source)
{
	if (source == SOURCE_CACHE)
		return GENMASK_ULL(23, 0);
	return source == SOURCE_HARDWARE ? GENMASK_ULL(31, 0) : ~0ULL;
}

bool parse_numeric_event(struct parser *parser, const struct token *type, struct member *member)
{
	static const enum source sources[] = {
		[PERF_TYPE_HARDWARE] = SOURCE_HARDWARE,
		[PERF_TYPE_SOFTWARE] = SOURCE_SOFTWARE,
		[PERF_TYPE_HW_CACHE] = SOURCE_CACHE,
		[PERF_TYPE_RAW] = SOURCE_RAW,
	};
	struct token config;
	u64 number;

	if (!scan_number(parser, type, type->text, 10, &number) || !scan_take(parser, ':') ||
	    !scan_token(parser, &config, "a number") ||
	    !scan_number(parser, &config, config.text, 10, &member->config))
		return false;
	if (number == PERF_TYPE_TRACEPOINT || number == PERF_TYPE_BREAKPOINT)
		return scan_fail(parser, type->start, "type %llu is " NO_COUNTER_ADVICE, number);
	if (number >= ARRAY_SIZE(sources))
		return scan_fail(parser, type->start,
				 "type %llu differs from one machine to the next; name the PMU",
				 number);
	member->source = sources[number];
	return fits(parser, &(struct token){ config.start, "config" }, member->config,
		    max_config(member->source));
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

static void set_bits(u32 *word, u32 bits, bool set)
{
	*word = set ? *word | bits : *word & ~bits;
}

static bool parse_call_graph(struct parser *parser, struct draft *draft)
{
	struct token mode;

	if (!scan_token(parser, &mode, "fp, dwarf, lbr or no"))
		return false;
	if (token_is(&mode, "lbr"))
		draft->member->branch_filter |= LBR_CALL_GRAPH;
	else if (!token_is(&mode, "fp") && !token_is(&mode, "dwarf") && !token_is(&mode, "no"))
		return scan_fail(parser, mode.start,
				 "call-graph is read only as fp, dwarf, lbr or no, not as '%s'",
				 mode.text);
	draft->has_call_graph = true;
	set_bits(&draft->member->sample_type, PERF_SAMPLE_CALLCHAIN, !token_is(&mode, "no"));
	return true;
}

bool set_period(struct parser *parser, const struct token *name, u64 value, struct member *member)
{
	member->period = value;
	set_bits(&member->flags, MEMBER_FREQ, token_is(name, "freq"));
	return fits(parser, name, value, GENMASK_ULL(62, 0));
}

/* Returns 1 if @name is a term that takes a number, 0 if it is none, -1 on an error. */
static int set_term(struct parser *parser, const struct token *name, u64 value, struct draft *draft)
{
	struct member *member = draft->member;
	const struct named_bit *flag = find_bit(flag_terms, name->text);
	const struct field *field = NULL;
	u64 max = ~0ULL;

	if (parser->pmu && member_is_core(member) &&
	    (member->source == SOURCE_RAW || !token_is(name, "event")))
		field = pmu_field(parser->pmu, name->text);

	if (field) {
		draft->fields[field->rule_input] |= field_spread(field->mask, value);
		max = field_gather(field->mask, ~0ULL);
	} else if (member->source == SOURCE_RAW && (token_is(name, "legacy-hardware-config") ||
						    token_is(name, "legacy-cache-config"))) {
		member->source = token_is(name, "legacy-cache-config") ? SOURCE_CACHE :
									 SOURCE_HARDWARE;
		member->config = value;
		max = max_config(member->source);
	} else if (token_is(name, "config") || token_is(name, "event")) {
		member->config = value;
		max = max_config(member->source);
	} else if (token_is(name, "config1") || token_is(name, "config2")) {
		*(token_is(name, "config1") ? &member->config1 : &member->config2) = value;
		/* A breakpoint's address and length take their place. */
		max = member->source == SOURCE_BREAKPOINT ? 0 : max;
	} else if (token_is(name, "period") || token_is(name, "freq")) {
		return set_period(parser, name, value, member) ? 1 : -1;
	} else if (token_is(name, "sample_type")) {
		member->sample_type |= value;
		max = value & ~SAMPLE_TYPES ? GENMASK_ULL(9, 0) : max;
	} else if (token_is(name, "branch_sample_type")) {
		member->branch_filter |= value;
		max = GENMASK_ULL(19, 0);
	} else if (token_is(name, "no-inherit")) {
		set_bits(&member->flags, MEMBER_INHERIT, !value);
		max = 1;
	} else if (token_is(name, "overwrite") || token_is(name, "no-overwrite")) {
		set_bits(&member->flags, MEMBER_WRITE_BACKWARD,
			 token_is(name, "overwrite") == !!value);
	} else if (token_is(name, "time")) {
		set_bits(&member->sample_type, PERF_SAMPLE_TIME, value);
		max = 1;
	} else if (token_is(name, "max-stack")) {
		/* As in perf, a depth alone asks for a call chain. */
		member->sample_type |= value && !draft->has_call_graph ? PERF_SAMPLE_CALLCHAIN : 0;
		max = MAX_STACK;
	} else if (token_is(name, "nr") || token_is(name, "percore") || token_is(name, "cpu") ||
		   token_is(name, "stack-size") || token_is(name, "config3") ||
		   token_is(name, "config4")) {
		/* No verdict depends on these. */
	} else if (flag) {
		set_bits(&member->flags, flag->bit, value);
		max = 1;
	} else {
		return 0;
	}
	return fits(parser, name, value, max) ? 1 : -1;
}

/* An event's name among the terms, as in cpu/mem-loads,thresh_cmp=10/. */
static bool parse_event_term(struct parser *parser, const struct token *name, struct draft *draft)
{
	struct member *member = draft->member, named = RAW(0, .flags = member->flags & MEMBER_ATOM);

	if (member->source == SOURCE_MSR && token_is(name, "tsc"))
		return true;
	if (member->source == SOURCE_SOFTWARE && is_raw_code(name))
		return scan_number(parser, name, name->text + 1, 16, &member->config);
	if (member->source != SOURCE_RAW)
		return scan_fail(parser, name->start, "unknown term '%s'", name->text);
	if (!parse_event(parser, name, &named))
		return false;
	if (!member_is_core(&named))
		return scan_fail(parser, name->start, "'%s' is no event of the core PMU",
				 name->text);
	if (named.source != SOURCE_RAW && (member->config || draft->has_event))
		return scan_fail(parser, name->start, "'%s' cannot be combined with a raw code",
				 name->text);
	draft->has_event = true;
	member->source = named.source;
	draft->fields[INPUT_CONFIG1] |= named.config1;
	if (named.source == SOURCE_RAW)
		draft->fields[INPUT_CODE] |= named.config;
	else
		member->config = named.config;
	return true;
}

#define UNDESCRIBED_TERMS "aux-output aux-action aux-sample-size ratio-to-prev"

static bool parse_term(struct parser *parser, struct draft *draft)
{
	struct token name, number;
	bool has_value;
	u64 value = 1;
	int known;

	if (!scan_token(parser, &name, "a term"))
		return false;
	if (word_listed(UNDESCRIBED_TERMS, name.text))
		return scan_fail(parser, name.start,
				 "no description covers what perf's term '%s' asks of a group",
				 name.text);
	has_value = scan_take(parser, '=');
	if (has_value && (token_is(&name, "name") || token_is(&name, "metric-id")))
		return skip_label(parser);
	if (has_value && token_is(&name, "branch_type"))
		return parse_branch_type(parser, draft->member);
	if (has_value && token_is(&name, "call-graph"))
		return parse_call_graph(parser, draft);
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

	if (draft->fields[INPUT_CODE] && member->source != SOURCE_RAW) {
		if (!parser->pmu || pmu_code(parser->pmu, member, &member->config))
			return scan_fail(parser, start,
					 "this generic event has no code to add fields to");
		member->source = SOURCE_RAW;
	}
	member->config |= draft->fields[INPUT_CODE];
	member->config1 |= draft->fields[INPUT_CONFIG1];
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
