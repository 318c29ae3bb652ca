// SPDX-License-Identifier: GPL-2.0-only
#include <string.h>

#include "lib/base/settings.h"
#include "lib/omissions.h"
#include "lib/report.h"

void omit(struct omission *omission, int count, const char *name)
{
	struct text names = { omission->names, sizeof(omission->names), strlen(omission->names) };

	omission->count += count;
	if (count && name && !word_listed(names.string, name))
		text_add(&names, " %s", name);
}

void report_omission(const struct omission *omission)
{
	if (omission->count)
		report_note(UNCHECKED_LINE "the laws leave out %s (%d)%s%s", omission->reason,
			    omission->count, omission->names[0] ? ":" : "", omission->names);
}
