/* SPDX-License-Identifier: GPL-2.0-only */
#include "../../../../model/defects.h"

/* Of every PMU. Ends with NULL. */
extern const struct defect *defects[];

bool defect_affects(const struct defect *defect, const char *family);
