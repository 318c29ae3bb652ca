// SPDX-License-Identifier: GPL-2.0-only
#include "model/riscv/sbi.h"

const struct pmu sbi_pmu = { .name = "sbi", .family = "sbi" };
