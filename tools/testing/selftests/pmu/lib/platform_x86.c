// SPDX-License-Identifier: GPL-2.0-only
#include "lib/platform.h"

const char x86_pmus[] = "";

void x86_detect(struct platform *platform)
{
	(void)platform;
}
