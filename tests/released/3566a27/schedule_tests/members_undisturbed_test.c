// SPDX-License-Identifier: GPL-2.0-only
/*
 * What a member needs from a shared field is the same in a group as alone. Both values come from
 * the registers: the model says only which fields a member needs.
 */
#include "lib/report.h"
#include "schedule_tests/readback.h"
#include "schedule_tests/sample.h"

#define SAMPLED_OF_EACH_SIZE 12

static const struct pmu *pmu;

/* False for a member that cannot open without the others. */
static bool registers_alone(const struct group *group, int index, u64 code,
			    struct registers *registers)
{
	struct group alone = { .cpu_wide = group->cpu_wide };
	struct member member = group->members[index];

	member.source = SOURCE_RAW;
	member.config = code;
	member.flags |= group->members[0].flags & (MEMBER_PINNED | MEMBER_EXCLUSIVE);
	group_add(&alone, member);
	return !model_verdict(pmu, &alone).error && registers_of(&alone, registers);
}

static void check_group(const struct group *group, const struct solution *solution)
{
	struct registers together, alone;
	struct counted counted;

	counted_init(&counted, pmu, group, solution);
	if (counted.count < 2 || given_up() || !registers_of(group, &together))
		return;
	for (int i = 0; i < counted.count; i++) {
		if (!registers_alone(group, counted.members[i], counted.words[i][WORD_CODE],
				     &alone))
			continue;
		for (const struct register_field *field = pmu->registers->fields; field->name;
		     field++) {
			struct wrong_field wrong = { field, NO_COUNTER, counted.members[i], 0, 0 };

			if (!field_needed(field, &counted, i))
				continue;
			wrong.wanted = FIELD_GET(field->mask, alone.values[field->reg]);
			wrong.got = FIELD_GET(field->mask, together.values[field->reg]);
			if (wrong.got != wrong.wanted)
				judge_field(group, &counted, &wrong, "alone gets");
		}
	}
}

/* Each bit of each shared field, set in one member beside a member that uses the field. */
static void check_stray_bits(void)
{
	/*
	 * Between them they use every shared field, and are exempt from each that has an
	 * exemption.
	 */
	static const u64 users[] = { 0x34340101e0, 0x100fc };
	static const u64 neighbours[] = { 0x400f8, 0x47080 };
	struct solution solution;
	struct group group = {};

	for (const struct register_field *field = pmu->registers->fields; field->name; field++) {
		u64 bits = field->word == WORD_CODE ? field->from : BIT(0) | BIT(9) | BIT(17);

		for_each_bit(bit, field->kind == FIELD_SHARED ? bits : 0) {
			for (size_t i = 0; i < ARRAY_SIZE(users) * ARRAY_SIZE(neighbours); i++) {
				struct member neighbour = RAW(
					neighbours[i % ARRAY_SIZE(neighbours)]);

				*(field->word == WORD_CODE ? &neighbour.config :
							     &neighbour.config1) |= BIT(bit);
				group.count = 0;
				group_add(&group,
					  (struct member)RAW(users[i / ARRAY_SIZE(neighbours)]));
				group_add(&group, neighbour);
				solve(pmu, &group, &solution);
				if (!solution.rule)
					check_group(&group, &solution);
			}
		}
	}
	conclude("no bit of a neighbour's code changes a field that a member uses");
}

int main(void)
{
	pmu = readback_setup();
	report_start(pmu->family, 2 + count_register_defects(true));
	check_stray_bits();
	sampled_groups(pmu, SAMPLED_OF_EACH_SIZE, check_group);
	conclude("no member of a random group changes a field that another uses");
	report_register_defects(true, check_group);
	report_finish();
}
