// SPDX-License-Identifier: GPL-2.0-only
#include "model/any_pmu.h"

const struct defect perf_throttles_leader_only = {
	.name = "perf-throttles-leader-only",
	.text = "a sampling sibling counts on while its leader is throttled",
};

const struct defect perf_counting_sibling_not_throttled = {
	.name = "perf-counting-sibling-not-throttled",
	.text = "a sibling without a period counts on while its leader is throttled",
};

const struct defect perf_software_sibling_waits = {
	.name = "perf-software-sibling-waits",
	.text = "a clock that joins a running group of other software events does not start",
};

const struct defect perf_removed_leader_takes_members = {
	.name = "perf-removed-leader-takes-members",
	.text = "an event can join a leader that remove_on_exec has taken out of its task",
};

const struct pmu any_pmu = {
	.name = "any",
	.family = "any",
	.beside_core = true,
	.known_defects =
		KNOWN_DEFECTS(&perf_throttles_leader_only, &perf_counting_sibling_not_throttled,
			      &perf_software_sibling_waits, &perf_removed_leader_takes_members),
};
