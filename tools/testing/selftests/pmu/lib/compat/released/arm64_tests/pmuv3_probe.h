/* SPDX-License-Identifier: GPL-2.0-only */
#include "lib/arm64/probe.h"
