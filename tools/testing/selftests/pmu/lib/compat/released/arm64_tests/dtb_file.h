/* SPDX-License-Identifier: GPL-2.0-only */
#include "coresight-check/dtb_file.h"
