// SPDX-License-Identifier: GPL-2.0-only
/* Looking things up in a PMU's description. */
#include <string.h>
#include <strings.h>

#include "model/pmu.h"

const struct pmu *pmu_named(const char *name)
{
	int index = 0;

	while (pmu_at(index) && strcasecmp(pmu_at(index)->name, name) != 0)
		index++;
	return pmu_at(index);
}

const struct pmu *pmu_find(const char *name)
{
	return pmu_described(pmu_named(name));
}

const char *pmu_row_names(struct text *text, const struct pmu *pmu)
{
	text_add(text, "%s%s", text->length ? " " : "", pmu->family);
	if (strcmp(pmu->name, pmu->family) != 0)
		text_add(text, " %s", pmu->name);
	return pmu->follows ? pmu_row_names(text, pmu->follows) : text->string;
}

const struct field *pmu_field(const struct pmu *pmu, const char *name)
{
	for (const struct field *field = pmu->fields; field->name; field++)
		if (!strcasecmp(field->name, name))
			return field;
	return NULL;
}

bool pmu_alias(const struct pmu *pmu, const char *name, u64 *code)
{
	for (const struct alias *alias = pmu->aliases; alias && alias->name; alias++) {
		if (!strcasecmp(alias->name, name)) {
			*code = alias->code;
			return true;
		}
	}
	return false;
}

static u64 cache_code(const struct pmu *pmu, u64 config)
{
	u64 cache = config & 0xff, op = config >> 8 & 0xff, result = config >> 16;

	if (cache >= PERF_COUNT_HW_CACHE_MAX || op >= PERF_COUNT_HW_CACHE_OP_MAX ||
	    result >= PERF_COUNT_HW_CACHE_RESULT_MAX)
		return CODE_MEANINGLESS;
	return pmu->cache_codes ? pmu->cache_codes->codes[cache][op][result] : CODE_UNSUPPORTED;
}

u32 pmu_code(const struct pmu *pmu, const struct member *member, u64 *code)
{
	u64 found = CODE_UNSUPPORTED;

	*code = member->config;
	if (member->source == SOURCE_RAW)
		return 0;
	pmu = pmu_of(pmu, member);
	if (member->source == SOURCE_CACHE)
		found = cache_code(pmu, member->config);
	else if (pmu->hardware_codes && member->config < PERF_COUNT_HW_MAX)
		found = pmu->hardware_codes[member->config];

	*code = found == CODE_ZERO || found == CODE_MEANINGLESS ? 0 : found;
	if (found == CODE_MEANINGLESS)
		return FLAG_MEANINGLESS;
	return found == CODE_UNSUPPORTED ? FLAG_UNSUPPORTED : 0;
}

static bool contains(const struct equivalence *set, u64 code)
{
	for (int i = 0; i < PMU_MAX_EQUIVALENTS && set->codes[i]; i++)
		if (set->codes[i] == code)
			return true;
	return false;
}

int pmu_equivalents(const struct pmu *pmu, u64 code, bool cpu_wide, u64 codes[PMU_MAX_EQUIVALENTS])
{
	const struct equivalence *set = pmu->equivalences;
	int count = 0;

	codes[count++] = code;
	while (set && set->codes[0] && !contains(set, code))
		set++;
	if (!set || (cpu_wide && code == set->per_task_only))
		return count;
	for (int i = 0; i < PMU_MAX_EQUIVALENTS && set->codes[i]; i++)
		if (set->codes[i] != code && !(cpu_wide && set->codes[i] == set->per_task_only))
			codes[count++] = set->codes[i];
	return count;
}

u32 pmu_counters(const struct pmu *pmu, const u64 inputs[NR_INPUTS])
{
	const struct counter_choice *choice = pmu->counter_choices;
	u32 pairs = inputs[INPUT_COUNTERS] >> 32;

	if (pmu->derive)
		return inputs[INPUT_COUNTERS] & pmu_present(pmu) &
		       ~(pairs & ~(pmu_present(pmu) >> 1));
	while (choice->counters && !match_holds(&choice->when, inputs))
		choice++;
	return choice->counters;
}
