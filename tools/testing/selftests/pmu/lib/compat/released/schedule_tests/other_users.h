/* SPDX-License-Identifier: GPL-2.0-only */
#include "lib/powerpc/other_users.h"
