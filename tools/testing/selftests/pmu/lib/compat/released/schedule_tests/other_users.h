/* SPDX-License-Identifier: GPL-2.0-only */
#include "lib/other_users.h"
