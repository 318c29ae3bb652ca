/* SPDX-License-Identifier: GPL-2.0-only */
#include "arm64_tests/pmuv3_probe.h"
#include "lib/arm64/rows.h"
