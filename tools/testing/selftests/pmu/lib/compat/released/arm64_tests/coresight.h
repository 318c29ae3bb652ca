/* SPDX-License-Identifier: GPL-2.0-only */
#include "coresight-check/coresight.h"
