// SPDX-License-Identifier: GPL-2.0-only
#include <string.h>

#include "model/defects.h"
#include "model/driver_bugs.h"
#include "model/notation.h"
#include "model/solver.h"

int defect_index(const struct pmu *pmu, const struct defect *defect)
{
	int index = 0;

	while (pmu->known_defects[index] != defect)
		index++;
	return index;
}

const struct defect *defect_at(int index)
{
	for (int i = 0; pmu_at(i); i++)
		for_each_defect(defect, pmu_at(i))
			if (!index--)
				return defect;
	return driver_bugs[index].defect.name ? &driver_bugs[index].defect : NULL;
}

const struct defect *defect_find(const char *name)
{
	int index = 0;

	while (defect_at(index) && strcmp(defect_at(index)->name, name) != 0)
		index++;
	return defect_at(index);
}

void defect_reproducer(const struct pmu *pmu, const struct defect *defect, struct group *group)
{
	group_from_text(group, pmu, defect->reproducer);
	if (defect->of_atom && pmu && pmu->atom)
		group_move_to_atom(group);
}

bool has_verdict_defects(const struct pmu *pmu)
{
	for_each_defect(defect, pmu)
		if (defect_has_verdicts(defect))
			return true;
	return false;
}

#define ANY_REFUSAL (-1)

/* The defect that makes member @index get @error, or open if that is 0. */
static const struct defect *triggered(const struct pmu *pmu, const struct group *group, int index,
				      int error)
{
	for_each_defect(defect, pmu)
		if (defect->triggers &&
		    (error == ANY_REFUSAL ? defect->error : defect->error == error) &&
		    defect->triggers(pmu, group, index))
			return defect;
	return NULL;
}

/* The defects by which a driver misreads some member, as a set of indexes. */
static u64 misreadings_of(const struct pmu *pmu, const struct group *group)
{
	u64 right[NR_INPUTS], wrong[NR_INPUTS], found = 0;

	for (int i = 0; pmu->derive && i < group->count; i++) {
		member_inputs(pmu, group, i, right);
		for_each_defect(defect, pmu) {
			if (!defect->misreads || !member_is_core(&group->members[i]))
				continue;
			memcpy(wrong, right, sizeof(wrong));
			defect->misreads(pmu, &group->members[i], wrong);
			if (memcmp(wrong, right, sizeof(wrong)) != 0)
				found |= BIT(defect_index(pmu, defect));
		}
	}
	return found;
}

/* Goes through the subsets of @all but the empty one, each before those that contain it. */
#define for_each_subset(set, all) \
	for (u64 set = (all) & -(all); set; (set) = ((set) - (all)) & (all))

static const struct defect *explaining_with(const struct pmu *pmu, const struct group *group,
					    struct verdict seen, u64 misreadings)
{
	const struct defect *first = misreadings ? pmu->known_defects[lowest_bit(misreadings)] :
						   NULL;
	struct relaxations relaxations = { .misreadings = misreadings };
	const struct defect *defect;
	struct solution model;

	/* Past a member that opened by a defect, the rest of the group still has to be right. */
	for (;;) {
		solve_with(pmu, group, &relaxations, &model);
		if (verdict_equal(model.verdict, seen))
			return first;
		if (seen.opened <= model.verdict.opened) {
			defect = triggered(pmu, group, seen.opened, seen.error);
			return defect && first ? first : defect;
		}
		defect = triggered(pmu, group, model.verdict.opened, 0);
		if (!defect || relaxations.admitted & BIT(model.verdict.opened))
			return NULL;
		first = first ? first : defect;
		relaxations.admitted |= BIT(model.verdict.opened);
	}
}

/* A kernel may have any of the defects, and have fixed the rest. */
const struct defect *defect_explaining(const struct pmu *pmu, const struct group *group,
				       struct verdict seen)
{
	const struct defect *defect = explaining_with(pmu, group, seen, 0);
	u64 all = defect ? 0 : misreadings_of(pmu, group);

	if (all && verdict_equal(model_verdict(pmu, group), seen))
		return NULL;
	for_each_subset(set, all)
		defect = defect ?: explaining_with(pmu, group, seen, set);
	return defect;
}

bool misreading_refuses(const struct pmu *pmu, const struct group *group)
{
	u64 all = misreadings_of(pmu, group);
	struct solution solution;

	for_each_subset(set, all) {
		solve_with(pmu, group, &(struct relaxations){ .misreadings = set }, &solution);
		if (solution.rule)
			return true;
	}
	return false;
}

const struct defect *defect_predict(const struct pmu *pmu, const struct group *group,
				    struct verdict *verdict)
{
	const struct defect *first = NULL;
	struct relaxations relaxations = { .misreadings = misreadings_of(pmu, group) };
	struct solution model;

	solve_with(pmu, group, &relaxations, &model);
	*verdict = model.verdict;
	if (!has_verdict_defects(pmu))
		return NULL;
	if (relaxations.misreadings)
		first = defect_explaining(pmu, group, *verdict);
	for (int i = 0; i < group->count && i <= verdict->opened; i++) {
		bool refused = i == verdict->opened;
		const struct defect *defect = triggered(pmu, group, i, refused ? 0 : ANY_REFUSAL);

		if (!defect)
			continue;
		first = first ? first : defect;
		if (!refused) {
			*verdict = (struct verdict){ i, defect->error };
			break;
		}
		relaxations.admitted |= BIT(i);
		solve_with(pmu, group, &relaxations, &model);
		*verdict = model.verdict;
	}
	return first;
}

const struct defect *defect_writing(const struct pmu *pmu, const struct counted *counted,
				    const struct register_field *field, u64 value)
{
	u64 written;

	for_each_defect(defect, pmu)
		if (defect->field && !strcmp(defect->field, field->name) &&
		    defect->writes(field, counted, &written) && written == value)
			return defect;
	return NULL;
}

bool defect_spoils(const struct defect *defect, const struct pmu *pmu, const struct group *group,
		   const struct solution *solution)
{
	const struct register_field *field = register_field_find(pmu, defect->field);
	struct counted counted;
	u64 written;

	counted_init(&counted, pmu, group, solution);
	if (!defect->writes(field, &counted, &written))
		return false;
	for (int i = 0; i < counted.count; i++)
		if ((field->kind == FIELD_PER_COUNTER || field_needed(field, &counted, i)) &&
		    field_asked(field, counted.inputs[i]) != written)
			return true;
	return false;
}
