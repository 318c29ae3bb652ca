// SPDX-License-Identifier: GPL-2.0-only
/* A PMUv3 refuses the groups that it cannot count, and opens their twins. */
#include "lib/arm64/rows.h"

static struct pmuv3 pmu;

static void list_cases(struct case_list *list)
{
	pmuv3_rows(list, &pmu);
}

int main(void)
{
	pmuv3_probe(&pmu);
	verify_table(&(struct case_table){ __FILE__, "pmuv3", list_cases });
}
