// SPDX-License-Identifier: GPL-2.0-only
#include "runner/machines.h"

const struct machine arm64_machines[] = { {} };
