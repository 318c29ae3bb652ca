// SPDX-License-Identifier: GPL-2.0-only
/* There is one threshold counter, so threshold events must agree on what it counts. */
#include "lib/powerpc/events.h"

static void list_cases(struct case_list *list)
{
	add_shared_field(list, "thresh_sel", 0, THRESH_SEL(7), THRESH_SEL(7));
	for (int a = 1; a <= 7; a++) {
		u64 leader = EVENT_ON(4) | THRESH_SEL(a);

		add_case(list, COMPATIBLE(leader, EVENT_ON(1)),
			 "thresh_sel %d fits beside an event without a threshold", a);
		for (int b = a + 1; b <= 7; b++)
			add_case(list,
				 CONFLICT(leader, EVENT_ON(1) | THRESH_SEL(b),
					  EVENT_ON(1) | THRESH_SEL(a)),
				 "thresh_sel %d conflicts with %d", a, b);
	}
}

CASES_MAIN(list_cases, FROM_POWER9)
