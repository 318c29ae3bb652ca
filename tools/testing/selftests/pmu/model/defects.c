// SPDX-License-Identifier: GPL-2.0-only
#include <string.h>

#include "model/defects.h"
#include "model/solver.h"

int defect_index(const struct pmu *pmu, const struct defect *defect)
{
	int index = 0;

	while (pmu->known_defects[index] != defect)
		index++;
	return index;
}

const struct defect *defect_find(const char *name)
{
	for (int i = 0; pmu_at(i); i++)
		for_each_defect(defect, pmu_at(i))
			if (!strcmp(defect->name, name))
				return defect;
	return NULL;
}

bool has_verdict_defects(const struct pmu *pmu)
{
	for_each_defect(defect, pmu)
		if (defect->triggers)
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

const struct defect *defect_explaining(const struct pmu *pmu, const struct group *group,
				       struct verdict seen)
{
	const struct defect *first = NULL, *defect;
	struct relaxations relaxations = {};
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

const struct defect *defect_predict(const struct pmu *pmu, const struct group *group,
				    struct verdict *verdict)
{
	const struct defect *first = NULL;
	struct relaxations relaxations = {};
	struct solution model;

	solve(pmu, group, &model);
	*verdict = model.verdict;
	if (!has_verdict_defects(pmu))
		return NULL;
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
