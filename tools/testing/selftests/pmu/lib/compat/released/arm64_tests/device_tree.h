/* SPDX-License-Identifier: GPL-2.0-only */
#include "coresight-check/device_tree.h"
