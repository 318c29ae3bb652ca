// SPDX-License-Identifier: GPL-2.0-only
/* Puts the groups of `run_tests.sh --group` and `--groups` to the kernel. The runner judges. */
#include <err.h>
#include <stdlib.h>

#include "lib/events.h"
#include "lib/fixes.h"
#include "lib/platform.h"
#include "lib/report.h"
#include "lib/settings.h"
#include "pmu-run/guest/group_records.h"

int main(void)
{
	static struct session session;
	const char *path = getenv(ENV_GROUPS);
	FILE *records = path ? fopen(path, "re") : NULL;
	struct group group;

	if (!records)
		errx(EXIT_FAILURE,
		     "this is a part of run_tests.sh --groups, and does not run alone");
	if (privilege()->no_events)
		report_skip_all("%s", privilege()->no_events);
	keep_pmu_reserved();
	if (platform()->core)
		printf("# " PMU_LINE "%s\n", platform()->core->family);
	/* Now, so that no group of ours comes between two of the user's. */
	printf(FIXES_LINE "%llu\n", fixes_present());
	while (group_record_read(records, &group)) {
		const char *denied = group_denied(&group);
		struct verdict verdict;

		if (denied) {
			printf(DENIED_LINE "%s\n", denied);
			continue;
		}
		verdict = session_ask(&session, &group);
		printf(ANSWER_LINE "%d %d\n", verdict.opened, verdict.error);
	}
	session_close(&session);
	return EXIT_SUCCESS;
}
