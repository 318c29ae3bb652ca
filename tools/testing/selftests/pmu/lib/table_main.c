// SPDX-License-Identifier: GPL-2.0-only
/* main() for a program of rows. It is linked from the library only where a program has none. */
#include "lib/cases.h"

int main(void)
{
	int count;

	verify_table(case_tables(&count)[0]);
}
