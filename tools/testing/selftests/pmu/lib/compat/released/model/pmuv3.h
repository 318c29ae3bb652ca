/* SPDX-License-Identifier: GPL-2.0-only */
#include "model/arm64/pmuv3.h"
