// SPDX-License-Identifier: GPL-2.0-only
#ifdef HAVE_LIBPFM
#include <perfmon/pfmlib.h>
#endif
#include <stdlib.h>
#include <string.h>

#include "pmu-group/libpfm.h"

const char *libpfm_visit(const char *table,
			 void (*visit)(void *context, const char *name, u64 code, const char *text),
			 void *context)
{
#ifdef HAVE_LIBPFM
	const char *trouble = "this libpfm4 lacks their table";

	/* Otherwise it offers only the PMU that it runs on. */
	setenv("LIBPFM_FORCE_PMU", table, 1);
	if (pfm_initialize() != PFM_SUCCESS)
		return trouble;
	for (int id = 0; id < PFM_PMU_MAX; id++) {
		pfm_pmu_info_t pmu = { .size = sizeof(pmu) };

		if (pfm_get_pmu_info(id, &pmu) != PFM_SUCCESS || strcmp(pmu.name, table) != 0)
			continue;
		for (int i = pmu.first_event; i != -1; i = pfm_get_event_next(i)) {
			pfm_event_info_t event = { .size = sizeof(event) };

			if (pfm_get_event_info(i, PFM_OS_NONE, &event) != PFM_SUCCESS)
				continue;
			visit(context, event.name, event.code, event.desc);
			trouble = NULL;
		}
	}
	pfm_terminate();
	return trouble;
#else
	(void)table;
	(void)visit;
	(void)context;
	return "this build has no libpfm4";
#endif
}
