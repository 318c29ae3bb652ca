/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * PowerNV's in-memory counters work in one mode at a time: core, thread or trace. If an event of
 * core_imc is refused for another mode, the driver leaves the core's counters on until the next boot.
 */
#ifndef PMU_LIB_BASE_IMC_MODES_H
#define PMU_LIB_BASE_IMC_MODES_H

/* Returns why no event of thread_imc or trace_imc may be opened now on a real machine, or NULL. */
const char *imc_mode_is_closed(const char *device);

/* Does the same for core_imc, without opening one. */
const char *core_imc_is_closed(const char *device);

#endif
