// SPDX-License-Identifier: GPL-2.0-only
#include <string.h>

#include "model/arm64/defects.h"
#include "model/powerpc/defects.h"
#include "model/solver.h"
#include "model/x86/defects.h"

const struct defect *const defects[] = {
	POWER_DEFECTS X86_DEFECTS ARM64_DEFECTS NULL,
};

const struct defect *defect_find(const char *name)
{
	const struct defect *const *defect = defects;

	while (*defect && strcmp((*defect)->name, name) != 0)
		defect++;
	return *defect;
}

bool defect_affects(const struct defect *defect, const char *family)
{
	return word_listed(defect->families, family);
}

#define ANY_REFUSAL (-1)

/* The defect that makes member @index get @error, or open if that is 0. */
static const struct defect *triggered(const struct pmu *pmu, const struct group *group, int index,
				      int error)
{
	for (const struct defect *const *defect = defects; *defect; defect++)
		if ((*defect)->triggers &&
		    (error == ANY_REFUSAL ? (*defect)->error : (*defect)->error == error) &&
		    defect_affects(*defect, pmu->family) && (*defect)->triggers(pmu, group, index))
			return *defect;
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
	for (const struct defect *const *defect = defects; *defect && !first; defect++)
		if ((*defect)->triggers && defect_affects(*defect, pmu->family))
			first = *defect;
	if (!first)
		return NULL;

	first = NULL;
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

	for (const struct defect *const *defect = defects; *defect; defect++)
		if ((*defect)->field && !strcmp((*defect)->field, field->name) &&
		    defect_affects(*defect, pmu->family) &&
		    (*defect)->writes(field, counted, &written) && written == value)
			return *defect;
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
