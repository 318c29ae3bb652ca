// SPDX-License-Identifier: GPL-2.0-only
#include <string.h>

#include "model/registers.h"

/* One choice of codes and counters, and the best so far. */
struct trial {
	const struct pmu *pmu;
	const struct registers *registers;
	struct counted counted;
	int owners[PMU_MAX_COUNTERS]; /* index in counted, where the counter is in .used */
	u32 used;

	struct wrong_field wrong[MAX_WRONG_FIELDS], *best;
	int nr_wrong, nr_best;
};

void counted_init(struct counted *counted, const struct pmu *pmu, const struct group *group,
		  const struct solution *solution)
{
	counted->count = 0;
	counted->cpu_wide = group->cpu_wide;
	for (int i = 0; i < solution->verdict.opened; i++) {
		if (solution->counters[i] == NO_COUNTER)
			continue;
		counted->members[counted->count] = i;
		member_inputs(pmu, group, i, counted->inputs[counted->count]);
		counted->inputs[counted->count++][INPUT_CODE] = solution->codes[i];
	}
}

const struct register_field *register_field_find(const struct pmu *pmu, const char *name)
{
	for (const struct register_field *field = pmu->registers->fields; field->name; field++)
		if (!strcmp(field->name, name))
			return field;
	return NULL;
}

u64 field_asked(const struct register_field *field, const u64 inputs[NR_INPUTS])
{
	u64 value = FIELD_GET(field->from, inputs[field->rule_input]);

	return field->encode ? field->encode(value) : value;
}

static bool any_matches(const struct match *match, const struct counted *counted)
{
	for (int i = 0; match && i < counted->count; i++)
		if (match_holds(match, counted->inputs[i]))
			return true;
	return false;
}

bool field_cleared(const struct register_field *field, const struct counted *counted)
{
	return any_matches(field->cleared_by, counted);
}

bool field_needed(const struct register_field *field, const struct counted *counted, int index)
{
	return field->kind == FIELD_SHARED && match_holds(&field->users, counted->inputs[index]) &&
	       !field_cleared(field, counted);
}

static bool expect(struct trial *trial, const struct register_field *field, int counter, int index,
		   u64 wanted)
{
	u64 mask = field->mask >> (counter == NO_COUNTER ? 0 : counter * field->stride);
	u64 got = FIELD_GET(mask, trial->registers->values[field->reg]);

	if (got != wanted && trial->nr_wrong < MAX_WRONG_FIELDS)
		trial->wrong[trial->nr_wrong++] = (struct wrong_field){
			field, counter, index < 0 ? -1 : trial->counted.members[index], wanted, got
		};
	return got == wanted;
}

static void check_shared(struct trial *trial, const struct register_field *field)
{
	const struct counted *counted = &trial->counted;
	bool asked = false;

	if (field_cleared(field, counted)) {
		expect(trial, field, NO_COUNTER, -1, 0);
		return;
	}
	for (int i = 0; i < counted->count; i++) {
		bool needed = field_needed(field, counted, i);

		if (needed &&
		    !expect(trial, field, NO_COUNTER, i, field_asked(field, counted->inputs[i])))
			return;
		asked |= needed || counted->inputs[i][field->rule_input] & field->from;
	}
	/* Bits that a member carries but does not use may be programmed or not. */
	if (!asked)
		expect(trial, field, NO_COUNTER, -1, field->idle);
}

static void check_field(struct trial *trial, const struct register_field *field)
{
	switch (field->kind) {
	case FIELD_PER_COUNTER:
		for_each_bit(counter, field->counters) {
			int index = trial->used & BIT(counter) ? trial->owners[counter] : -1;

			expect(trial, field, counter, index,
			       index < 0 ? 0 : field_asked(field, trial->counted.inputs[index]));
		}
		break;
	case FIELD_SHARED:
		check_shared(trial, field);
		break;
	case FIELD_IF_USED:
		expect(trial, field, NO_COUNTER, -1,
		       any_matches(&field->users, &trial->counted) ? field->value : field->idle);
		break;
	case FIELD_IF_COUNTERS:
		expect(trial, field, NO_COUNTER, -1,
		       trial->used & field->counters ? field->value : field->idle);
		break;
	}
}

static void check_choice(struct trial *trial)
{
	trial->nr_wrong = 0;
	for (const struct register_field *field = trial->pmu->registers->fields;
	     field->name && trial->nr_wrong < trial->nr_best; field++)
		if (trial->registers->known & BIT(field->reg))
			check_field(trial, field);
	if (trial->nr_wrong < trial->nr_best) {
		trial->nr_best = trial->nr_wrong;
		memcpy(trial->best, trial->wrong, trial->nr_wrong * sizeof(*trial->wrong));
	}
}

/* An equivalent code is no choice where it would clash with another member. */
static bool clashes(const struct trial *trial, int index)
{
	const u64(*inputs)[NR_INPUTS] = trial->counted.inputs;

	for (const struct rule *const *rule = trial->pmu->rules; *rule; rule++) {
		if ((*rule)->kind != RULE_SHARED || !match_holds(&(*rule)->when, inputs[index]))
			continue;
		for (int i = 0; i < index; i++)
			if (match_holds(&(*rule)->when, inputs[i]) &&
			    shared_value(*rule, inputs[i]) != shared_value(*rule, inputs[index]))
				return true;
	}
	return false;
}

static void choose_from(struct trial *trial, int index)
{
	u64 codes[PMU_MAX_EQUIVALENTS], *inputs;
	int nr_codes;

	if (index == trial->counted.count) {
		check_choice(trial);
		return;
	}
	inputs = trial->counted.inputs[index];
	nr_codes = pmu_equivalents(trial->pmu, inputs[INPUT_CODE], trial->counted.cpu_wide, codes);
	for (int code = 0; code < nr_codes && trial->nr_best; code++) {
		u32 free;

		inputs[INPUT_CODE] = codes[code];
		free = clashes(trial, index) ? 0 : pmu_counters(trial->pmu, inputs) & ~trial->used;
		for_each_bit(counter, trial->nr_best ? free : 0) {
			trial->owners[counter] = index;
			trial->used |= BIT(counter);
			choose_from(trial, index + 1);
			trial->used &= ~BIT(counter);
		}
	}
	inputs[INPUT_CODE] = codes[0];
}

int registers_check(const struct pmu *pmu, const struct counted *counted,
		    const struct registers *registers, struct wrong_field wrong[MAX_WRONG_FIELDS])
{
	struct trial trial = { .pmu = pmu, .registers = registers, .counted = *counted };

	trial.best = wrong;
	trial.nr_best = MAX_WRONG_FIELDS + 1;
	choose_from(&trial, 0);
	return trial.nr_best;
}
