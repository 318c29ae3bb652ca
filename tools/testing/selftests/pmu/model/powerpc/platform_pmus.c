// SPDX-License-Identifier: GPL-2.0-only
#include "model/powerpc/platform_pmus.h"

const struct pmu hv_24x7_pmu = { .name = "hv_24x7", .family = "hv_24x7", .beside_core = true };
const struct pmu hv_gpci_pmu = { .name = "hv_gpci", .family = "hv_gpci", .beside_core = true };

/* vpa_pmu, vpa_dtl or both. */
const struct pmu vpa_pmu = { .name = "vpa", .family = "vpa", .beside_core = true };

/* The units of the nest, the core and the thread, and the trace mode. */
const struct pmu imc_pmu = { .name = "imc", .family = "imc", .beside_core = true };
