// SPDX-License-Identifier: GPL-2.0-only
#include "lib/platform.h"

const char arm64_pmus[] = "";

void arm64_detect(struct platform *platform)
{
	(void)platform;
}
