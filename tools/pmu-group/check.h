/* SPDX-License-Identifier: GPL-2.0-only */
/* All that pmu-group check finds out about one group, and its two ways of printing that. */
#ifndef PMU_GROUP_CHECK_H
#define PMU_GROUP_CHECK_H

#include "pmu-group/live.h"
#include "pmu-group/repair.h"
#include "pmu-group/turns.h"
#include "pmu-group/warnings.h"

#define SETUP_SIZE 8192

struct finding {
	const struct typed_group *typed;
	struct solution solution;
	struct warnings warnings;

	/* Each is NULL where it does not apply. */
	const char *explanation;
	const char *setup;
	const struct repair *repair;
	const struct live *live;
	const struct turn *turn;
};

void finding_print_text(const struct finding *finding);
void finding_print_json(const struct finding *finding);

#endif
