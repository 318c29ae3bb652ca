// SPDX-License-Identifier: GPL-2.0-only
#include <err.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "lib/cases.h"
#include "model/defects.h"

/* Last, as it renames words that the others use. */
#include "lib/compat/released/names.h"

const struct case_table *const *case_tables(int *count)
{
	/* The linker defines these around the section, if there is one. */
	extern const struct case_table *const __start_case_tables[] __attribute__((weak));
	extern const struct case_table *const __stop_case_tables[] __attribute__((weak));

	*count = (int)(__stop_case_tables - __start_case_tables);
	return __start_case_tables;
}

int case_table_main(void)
{
	const char *source = text_add(TEXT(256), "%s.c", program_invocation_short_name);
	int count;
	const struct case_table *const *tables = case_tables(&count);

	for (int i = 0; i < count; i++)
		if (count == 1 || !strcmp(basename(tables[i]->file), source))
			verify_table(tables[i]);
	errx(EXIT_FAILURE, "this program goes by its name, and has no table from %s", source);
}

__attribute__((weak)) int main(void)
{
	return case_table_main();
}

const struct defect *defects[2 * PMU_MAX_DEFECTS];

static __attribute__((constructor)) void list_defects(void)
{
	for (int i = 0; pmu_at(i); i++) {
		for_each_defect(defect, pmu_at(i)) {
			const struct defect **place = defects;

			while (*place && *place != defect)
				place++;
			*place = defect;
		}
	}
}

bool defect_affects(const struct defect *defect, const char *family)
{
	const struct pmu *pmu = pmu_named(family);

	for (int i = 0; pmu && pmu->known_defects && pmu->known_defects[i]; i++)
		if (pmu->known_defects[i] == defect)
			return true;
	return false;
}
