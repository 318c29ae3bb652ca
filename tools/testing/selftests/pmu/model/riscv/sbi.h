/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * On RISC-V the firmware hands out the counters, through the PMU extension of the supervisor binary
 * interface (SBI). Only it knows which event fits which counter, so this PMU has no description.
 */
#ifndef PMU_MODEL_RISCV_SBI_H
#define PMU_MODEL_RISCV_SBI_H

#include "model/defects.h"

extern const struct pmu sbi_pmu;
extern const struct defect sbi_offers_absent_events, sbi_raw_event_on_fixed_counter;

/* A raw code with this bit is an event that the firmware itself counts. */
#define SBI_FIRMWARE_EVENT BIT(63)
#define SBI_SET_TIMER 5

#endif
