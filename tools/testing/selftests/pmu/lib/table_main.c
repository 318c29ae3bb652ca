// SPDX-License-Identifier: GPL-2.0-only
/* main() for a program of rows. It is linked from the library only where a program has none. */
#include <err.h>
#include <stdlib.h>
#include <string.h>

#include "lib/cases.h"

int main(void)
{
	const char *source = text_add(TEXT(256), "%s.c", program_invocation_short_name);
	int count;
	const struct case_table *const *tables = case_tables(&count);

	for (int i = 0; i < count; i++)
		if (count == 1 || !strcmp(basename(tables[i]->file), source))
			verify_table(tables[i]);
	errx(EXIT_FAILURE, "this program goes by its name, and has no table from %s", source);
}
