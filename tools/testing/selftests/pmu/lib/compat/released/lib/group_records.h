/* SPDX-License-Identifier: GPL-2.0-only */
#include "pmu-run/guest/group_records.h"
