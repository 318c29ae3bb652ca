// SPDX-License-Identifier: GPL-2.0-only
#include "model/x86/defects.h"
const struct defect *uncore_defect(const struct pmu *core, const struct listed_event *event,
				   int copies)
{
	(void)core;
	(void)event;
	(void)copies;
	return NULL;
}
