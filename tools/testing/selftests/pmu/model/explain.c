// SPDX-License-Identifier: GPL-2.0-only
/* A solution in plain words. */
#include "model/notation.h"
#include "model/solver.h"

struct explanation {
	struct text *text;
	const struct pmu *pmu;
	const struct group *group;
	const struct solution *solution;
};

static void add_member(const struct explanation *e, int index)
{
	const struct member *member = &e->group->members[index];

	member_format(e->text, member, index == 0);
	if (member_is_core(member) && e->solution->codes[index] &&
	    (member->source != SOURCE_RAW || e->solution->codes[index] != member->config))
		text_add(e->text, " (as r%llx)", e->solution->codes[index]);
}

static void add_separator(struct text *text, u64 set, int item)
{
	if (item != lowest_bit(set))
		text_append(text, set >> item == 1 ? " and " : ", ");
}

static void add_value(struct text *text, const struct rule *rule, u64 value)
{
	text_add(text, value < 10 || rule->encode ? "%llu" : "%#llx", value);
}

static void counted_words(const struct explanation *e, int index, u64 inputs[NR_INPUTS])
{
	member_inputs(e->pmu, e->group, index, inputs);
	inputs[INPUT_CODE] = e->solution->codes[index];
}

static void explain_shared(const struct explanation *e)
{
	const struct rule *rule = e->solution->rule;
	u64 inputs[NR_INPUTS];
	bool first = true;

	for_each_bit(i, e->solution->involved) {
		counted_words(e, i, inputs);
		if (!match_holds(&rule->when, inputs))
			continue;
		text_append(e->text, first ? "" : ", ");
		add_member(e, i);
		text_append(e->text, first ? " asks for " : " for ");
		/* There the description only knows that the driver's values differ. */
		if (e->group->members[i].source == SOURCE_CACHE &&
		    inputs[INPUT_FLAGS] & FLAG_UNDESCRIBED)
			text_append(e->text, "a value of its own");
		else
			add_value(e->text, rule, shared_value(rule, inputs));
		first = false;
	}
}

static void explain_counters(const struct explanation *e)
{
	const struct solution *solution = e->solution;
	u64 inputs[NR_INPUTS];

	for_each_bit(i, solution->involved) {
		add_separator(e->text, solution->involved, i);
		member_format(e->text, &e->group->members[i], i == 0);
		member_inputs(e->pmu, e->group, i, inputs);
		if (e->pmu->derive && inputs[INPUT_COUNTERS] >> 32)
			text_append(e->text, " (which takes a pair)");
	}
	text_append(e->text, solution->contested ? " can use only " : " can use no counter");
	for_each_bit(counter, solution->contested) {
		add_separator(e->text, solution->contested, counter);
		text_append(e->text, e->pmu->counter_names[counter]);
	}
}

static void explain_member(const struct explanation *e)
{
	const struct rule *rule = e->solution->rule;
	int index = e->solution->verdict.opened;
	u64 inputs[NR_INPUTS], mask = rule->test.mask;

	add_member(e, index);
	counted_words(e, index, inputs);
	/* A value says something only where the rule is about one small field. */
	if (rule->kind == RULE_MEMBER && rule->test.rule_input == INPUT_CODE &&
	    count_bits(mask) > 1 && FIELD_GET(mask, mask) <= 0xff) {
		text_append(e->text, " has ");
		add_value(e->text, rule, FIELD_GET(mask, inputs[INPUT_CODE]));
	}
}

static void explain_acceptance(const struct explanation *e)
{
	text_append(e->text, "no rule is broken");
	for (int i = 0, shown = 0; i < e->group->count; i++) {
		if (e->solution->counters[i] == NO_COUNTER)
			continue;
		text_append(e->text, shown++ ? ", " : ": ");
		add_member(e, i);
		text_add(e->text, " on %s", e->pmu->counter_names[(int)e->solution->counters[i]]);
	}
}

const char *solution_explain(struct text *text, const struct pmu *pmu, const struct group *group,
			     const struct solution *solution)
{
	const struct explanation e = { text, pmu, group, solution };

	if (!solution->rule) {
		explain_acceptance(&e);
		return text->string;
	}
	text_add(text, "%s: ", solution->rule->text);
	if (solution->rule->kind == RULE_SHARED)
		explain_shared(&e);
	else if (solution->rule->kind >= RULE_COUNTER_TAKEN)
		explain_counters(&e);
	else
		explain_member(&e);
	return text->string;
}
