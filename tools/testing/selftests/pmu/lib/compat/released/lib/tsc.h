/* SPDX-License-Identifier: GPL-2.0-only */
#include "lib/x86/tsc.h"
