// SPDX-License-Identifier: GPL-2.0-only
/* print_attrs GROUP: each member as the parser reads it, in the words of perf stat -vv. */
#include <err.h>
#include <stdio.h>

#include "model/notation.h"
#include "model/notation/names.h"

int main(int argc, char **argv)
{
	static const int types[NR_SOURCES] = {
		[SOURCE_RAW] = PERF_TYPE_RAW,
		[SOURCE_HARDWARE] = PERF_TYPE_HARDWARE,
		[SOURCE_CACHE] = PERF_TYPE_HW_CACHE,
		[SOURCE_SOFTWARE] = PERF_TYPE_SOFTWARE,
	};
	struct group group;

	if (argc != 2)
		errx(2, "usage: print_attrs GROUP");
	group_from_text(&group, NULL, argv[1]);
	for (int i = 0; i < group.count; i++) {
		const struct member *member = &group.members[i];

		printf("%d %#llx %#llx %#llx %u", types[member->source], member->config,
		       member->config1, member->config2, FIELD_GET(MEMBER_PRECISE, member->flags));
		/* perf sets exclude_guest unasked. */
		for (const struct named_bit *flag = flag_terms; flag->name; flag++)
			if (member->flags & flag->bit & ~MEMBER_EXCLUDE_GUEST)
				printf(" %s", flag->name);
		putchar('\n');
	}
	return 0;
}
