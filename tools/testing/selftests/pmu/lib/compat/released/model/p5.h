/* SPDX-License-Identifier: GPL-2.0-only */
#include "model/x86/p5.h"
