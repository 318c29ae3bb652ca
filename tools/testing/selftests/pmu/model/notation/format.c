// SPDX-License-Identifier: GPL-2.0-only
/* Writing groups in perf's notation. Terms of our own appear only for what perf cannot say. */
#include "model/notation.h"
#include "model/notation/names.h"

/* Moves what modifiers can express out of *flags. */
static void take_modifiers(struct text *modifiers, u32 *flags, bool leader)
{
	u32 levels = *flags & MEMBER_EXCLUDE_LEVELS;
	u32 places = *flags & (MEMBER_EXCLUDE_HOST | MEMBER_EXCLUDE_GUEST);

	if (levels && levels != MEMBER_EXCLUDE_LEVELS) {
		text_append(modifiers, levels & MEMBER_EXCLUDE_USER ? "" : "u");
		text_append(modifiers, levels & MEMBER_EXCLUDE_KERNEL ? "" : "k");
		text_append(modifiers, levels & MEMBER_EXCLUDE_HV ? "" : "h");
		*flags &= ~levels;
	}
	if (places == MEMBER_EXCLUDE_HOST || places == MEMBER_EXCLUDE_GUEST) {
		text_append(modifiers, places == MEMBER_EXCLUDE_HOST ? "G" : "H");
		*flags &= ~places;
	}
	text_append(modifiers, *flags & MEMBER_EXCLUDE_IDLE ? "I" : "");
	text_append(modifiers, &"ppp"[3 - FIELD_GET(MEMBER_PRECISE, *flags)]);
	*flags &= ~(MEMBER_EXCLUDE_IDLE | MEMBER_PRECISE);
	/* On a sibling they are a mistake, which a term makes easier to see. */
	if (leader) {
		text_append(modifiers, *flags & MEMBER_PINNED ? "D" : "");
		text_append(modifiers, *flags & MEMBER_EXCLUSIVE ? "e" : "");
		*flags &= ~(MEMBER_PINNED | MEMBER_EXCLUSIVE);
	}
}

static void add_branch_filter(struct text *terms, u32 filter)
{
	for (const struct named_bit *type = branch_types; type->name; type++) {
		if (type->bit == filter) {
			text_add(terms, ",branch_type=%s", type->name);
			return;
		}
	}
	text_add(terms, ",branch_sample_type=%#x", filter);
}

void attributes_format(struct text *terms, struct text *modifiers, const struct member *member,
		       bool leader)
{
	u32 flags = member->flags;

	take_modifiers(modifiers, &flags, leader);
	if (member->config1)
		text_add(terms, member->config1 >> 20 ? ",config1=%#llx" : ",config1=%llu",
			 member->config1);
	if (member->config2)
		text_add(terms, ",config2=%#llx", member->config2);
	if (member->period || flags & MEMBER_FREQ)
		text_add(terms, ",%s=%llu", flags & MEMBER_FREQ ? "freq" : "period",
			 member->period);
	if (member->sample_type)
		text_add(terms, ",sample_type=%#x", member->sample_type);
	if (member->branch_filter)
		add_branch_filter(terms, member->branch_filter);
	if (flags & MEMBER_WRITE_BACKWARD)
		text_append(terms, ",overwrite");
	for (const struct named_bit *flag = flag_terms; flags && flag->name; flag++)
		if (flags & flag->bit)
			text_add(terms, ",%s=1", flag->name);
}

/* Faster than text_add(), which counts when a sweep prints every group. */
static const char *add_raw_code(struct text *text, u64 code)
{
	char digits[18], *first = &digits[17];

	*first = '\0';
	do {
		*--first = "0123456789abcdef"[code & 0xf];
		code >>= 4;
	} while (code);
	*--first = 'r';
	return text_append(text, first);
}

static const char *add_in_full(struct text *text, const struct member *member, bool leader)
{
	struct text *modifiers = TEXT(16), *terms = TEXT(MEMBER_TEXT_SIZE);
	bool slashes = true;

	attributes_format(terms, modifiers, member, leader);

	if (member->flags & MEMBER_ATOM) {
		text_append(text, "cpu_atom/");
		if (member->source == SOURCE_RAW)
			text_add(text, "config=%#llx", member->config);
		else if (!generic_event_name(text, member))
			text_add(text, "legacy-%s-config=%#llx",
				 member->source == SOURCE_CACHE ? "cache" : "hardware",
				 member->config);
		text_add(text, "%s/", terms->string);
	} else if (member->source == SOURCE_RAW && !terms->length) {
		add_raw_code(text, member->config);
		slashes = false;
	} else if (member->flags & MEMBER_OPAQUE) {
		text_add(text, "%s/...%s/", source_name(member->source), terms->string);
	} else if (member->source == SOURCE_MSR && !member->config) {
		text_add(text, "msr/tsc%s/", terms->string);
	} else if (!generic_event_name(text, member)) {
		text_add(text, "%s/config=%#llx%s/", source_name(member->source), member->config,
			 terms->string);
	} else if (terms->length) {
		text_add(text, "/%s/", terms->string + 1);
	} else {
		slashes = false;
	}
	if (modifiers->length && !slashes)
		text_append(text, ":");
	return text_append(text, modifiers->string);
}

const char *member_format(struct text *text, const struct member *member, bool leader)
{
	if (member_equal(member, &(struct member)RAW(member->config)))
		return add_raw_code(text, member->config);
	return add_in_full(text, member, leader);
}

const char *group_format(struct text *text, const struct group *group)
{
	text_append(text, "{");
	for (int i = 0; i < group->count; i++) {
		text_append(text, i ? "," : "");
		member_format(text, &group->members[i], i == 0);
	}
	return text_append(text, "}");
}

const char *group_text(const struct group *group)
{
	static char buffer[GROUP_TEXT_SIZE];

	return group_format(&(struct text){ .string = buffer, .size = sizeof(buffer) }, group);
}
