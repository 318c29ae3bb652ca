// SPDX-License-Identifier: GPL-2.0-only
#include "model/notation/parse_event.h"
#include "model/notation/parse_modifiers.h"

#define PLACES (MEMBER_EXCLUDE_HOST | MEMBER_EXCLUDE_GUEST)
#define CACHE_OP GENMASK_ULL(15, 8)
#define CACHE_RESULT GENMASK_ULL(23, 16)

struct reading {
	struct parser *parser;
	struct member *member;
	struct member_parts *parts;
	bool may_pin;
	u32 named; /* the excludes that have been spoken of */
	u64 masked; /* the fields of a cache event that a mask has set */
};

/* libpfm4's modifiers that are on or off, with perf's letter for each. */
static const struct libpfm_switch {
	const char *name;
	char letter;
} switches[] = {
	{ "u", 'u' },  { "k", 'k' },	{ "h", 'h' },	   { "mg", 'G' },
	{ "mh", 'H' }, { "excl", 'e' }, { "pinned", 'D' },
};

static const struct cache_mask {
	const char *name;
	u64 field, value;
} masks[] = {
	{ "READ", CACHE_OP, PERF_COUNT_HW_CACHE_OP_READ },
	{ "WRITE", CACHE_OP, PERF_COUNT_HW_CACHE_OP_WRITE },
	{ "PREFETCH", CACHE_OP, PERF_COUNT_HW_CACHE_OP_PREFETCH },
	{ "ACCESS", CACHE_RESULT, PERF_COUNT_HW_CACHE_RESULT_ACCESS },
	{ "MISS", CACHE_RESULT, PERF_COUNT_HW_CACHE_RESULT_MISS },
};

/* Among the excludes in @all, naming one place to count shuts out those not named. */
static void count_in(struct reading *reading, u32 all, u32 place)
{
	u32 *flags = &reading->member->flags;

	if (!((*flags | reading->named) & all))
		*flags |= all;
	reading->named |= all;
	*flags &= ~place;
}

static bool set_precise(struct reading *reading, const char *where, u64 level)
{
	reading->member->flags = field_replace(reading->member->flags, MEMBER_PRECISE, level);
	return level <= 3 || scan_fail(reading->parser, where,
				       "the most precise is ppp, counting a group's own p");
}

static bool apply_letter(struct reading *reading, const char *where, char letter)
{
	const char *known = strchr(MODIFIERS, letter);
	u32 *flags = &reading->member->flags;

	if (!known)
		return scan_fail(
			reading->parser, where,
			"unknown modifier '%c'; the modifiers are u k h G H I D e p P S W b R X",
			letter);
	reading->parts->letters |= BIT(strlen(MODIFIERS) - strlen(known));
	if (letter == 'u')
		count_in(reading, MEMBER_EXCLUDE_LEVELS, MEMBER_EXCLUDE_USER);
	else if (letter == 'k')
		count_in(reading, MEMBER_EXCLUDE_LEVELS, MEMBER_EXCLUDE_KERNEL);
	else if (letter == 'h')
		count_in(reading, MEMBER_EXCLUDE_LEVELS, MEMBER_EXCLUDE_HV);
	else if (letter == 'G')
		count_in(reading, PLACES, MEMBER_EXCLUDE_GUEST);
	else if (letter == 'H')
		count_in(reading, PLACES, MEMBER_EXCLUDE_HOST);
	else if (letter == 'I')
		*flags |= MEMBER_EXCLUDE_IDLE;
	else if (letter == 'D')
		*flags |= reading->may_pin ? MEMBER_PINNED : 0;
	else if (letter == 'e')
		*flags |= reading->may_pin ? MEMBER_EXCLUSIVE : 0;
	else if (letter == 'p')
		return set_precise(reading, where, FIELD_GET(MEMBER_PRECISE, *flags) + 1);
	/* For the rest, perf stat asks nothing of the kernel. */
	return true;
}

static bool apply_letters(struct reading *reading, const struct token *word)
{
	for (int i = 0; word->text[i]; i++)
		if (!apply_letter(reading, word->start + i, word->text[i]))
			return false;
	return true;
}

bool apply_group_modifiers(struct parser *parser, const struct token *letters,
			   struct member *member, struct member_parts *parts, bool leader)
{
	return apply_letters(&(struct reading){ parser, member, parts, .may_pin = leader },
			     letters);
}

void end_at_dot(struct parser *parser, struct token *word)
{
	size_t length = strcspn(word->text, ".");

	word->text[length] = '\0';
	parser->at = word->start + length;
	parser->taken = parser->at;
}

static const struct libpfm_switch *find_switch(const struct token *word)
{
	for (size_t i = 0; i < ARRAY_SIZE(switches); i++)
		if (token_is(word, switches[i].name))
			return &switches[i];
	return NULL;
}

bool starts_modifiers(const char *text)
{
	struct parser parser = { .text = text, .at = text };
	struct token word;

	return !scan_token(&parser, &word, "modifiers") || scan_take(&parser, '=') ||
	       find_switch(&word) || !word.text[strspn(word.text, MODIFIERS)];
}

static bool scan_value(struct parser *parser, u64 *value)
{
	struct token word;

	if (!scan_token(parser, &word, "a number"))
		return false;
	end_at_dot(parser, &word);
	*value = token_is(&word, "y") || token_is(&word, "t");
	return *value || token_is(&word, "n") || token_is(&word, "f") ||
	       scan_number(parser, &word, word.text[0] ? word.text : "none", 10, value);
}

/* One of libpfm4's modifiers, after its = sign. */
static bool parse_setting(struct reading *reading, const struct token *word)
{
	const struct libpfm_switch *found = find_switch(word);
	struct parser *parser = reading->parser;
	u64 value;

	if (!scan_value(parser, &value))
		return false;
	if (token_is(word, "period") || token_is(word, "freq"))
		return set_period(parser, word, value, reading->member);
	if (token_is(word, "precise"))
		return set_precise(reading, word->start, value);
	if (!found)
		return scan_fail(
			parser, word->start,
			"of libpfm4's modifiers, only u k h mg mh excl pinned period freq precise are read, not '%s'",
			word->text);
	if (value > 1)
		return scan_fail(parser, word->start, "%s is 0 or 1", word->text);
	/* libpfm4 heeds no value of mg and mh. */
	if (value || strchr("GH", found->letter))
		return apply_letter(reading, word->start, found->letter);
	if (strchr("ukh", found->letter))
		count_in(reading, MEMBER_EXCLUDE_LEVELS, 0);
	return true;
}

static bool apply_mask(struct reading *reading, const struct token *word,
		       const struct cache_mask *mask)
{
	u64 *config = &reading->member->config;

	if (reading->masked & mask->field && FIELD_GET(mask->field, *config) != mask->value)
		return scan_fail(reading->parser, word->start, "'%s' contradicts an earlier mask",
				 word->text);
	reading->masked |= mask->field;
	*config = field_replace(*config, mask->field, mask->value);
	return true;
}

static bool parse_word(struct reading *reading, const struct token *word, bool libpfm)
{
	const struct libpfm_switch *found = find_switch(word);
	bool has_masks = libpfm && reading->member->source == SOURCE_CACHE;

	if (scan_take(reading->parser, '='))
		return parse_setting(reading, word);
	for (size_t i = 0; has_masks && i < ARRAY_SIZE(masks); i++)
		if (token_is(word, masks[i].name))
			return apply_mask(reading, word, &masks[i]);
	/* libpfm4 ignores case, but to perf H is the host, and U is nothing. */
	if (found && (libpfm || word->text[1]))
		return apply_letter(reading, word->start, found->letter);
	if (has_masks && word->text[strspn(word->text, MODIFIERS)])
		return scan_fail(
			reading->parser, word->start,
			"'%s' is no modifier, and the masks are READ WRITE PREFETCH ACCESS MISS",
			word->text);
	return apply_letters(reading, word);
}

bool parse_modifiers(struct parser *parser, const struct token *name, bool slashes,
		     struct member *member, struct member_parts *parts)
{
	struct reading reading = { parser, member, parts, .may_pin = true };
	bool libpfm = is_libpfm_generic(name);
	const char *start = NULL;
	struct token word;

	while ((slashes && !start && is_word_character(*parser->at)) || scan_take(parser, ':') ||
	       (libpfm && scan_take(parser, '.'))) {
		if (!scan_token(parser, &word, "modifiers"))
			return false;
		if (libpfm && word.text[0] != '.')
			end_at_dot(parser, &word);
		if (!parse_word(&reading, &word, libpfm))
			return false;
		start = start ?: word.start;
		parts->modifiers = span_from(parser, start);
	}
	return true;
}
