// SPDX-License-Identifier: GPL-2.0-only
#include "model/riscv/sbi.h"

const struct defect sbi_offers_absent_events = {
	.name = "sbi-offers-absent-events",
	.text = "a generic event that the platform lacks opens, and never runs",
	.fixed_in = "6.10", /* commit 16d3b1af0944 */
};

const struct defect sbi_raw_event_on_fixed_counter = {
	.name = "sbi-raw-event-on-fixed-counter",
	.text = "with perf_user_access at 2, r0 and r1 count cycles and instructions",
	.fixed_in = "6.11", /* commit 941a8e9b7a86 */
};

const struct pmu sbi_pmu = {
	.name = "sbi",
	.family = "sbi",
	.known_defects = KNOWN_DEFECTS(&sbi_offers_absent_events, &sbi_raw_event_on_fixed_counter),
};
