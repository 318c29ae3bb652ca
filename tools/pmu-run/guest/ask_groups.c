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
	const char *path = getenv(ENV_GROUPS), *pmu = require_pmu(known_pmus());
	FILE *records = path ? fopen(path, "re") : NULL;
	struct group group;

	if (!records)
		errx(EXIT_FAILURE,
		     "this is a part of run_tests.sh --groups, and does not run alone");
	keep_pmu_reserved();
	/* Now, so that no group of ours comes between two of the user's. */
	fixes_present();
	printf("# " PMU_LINE "%s\n", platform()->model ? platform()->model->family : pmu);
	while (group_record_read(records, &group)) {
		const char *denied = group_denied(&group);
		const struct defect *fixed;
		struct verdict verdict;

		if (denied) {
			printf(DENIED_LINE "%s\n", denied);
			continue;
		}
		verdict = session_ask(&session, &group);
		/* As if it should have opened: the runner knows whether the model agrees. */
		fixed = fix_explaining(&group, (struct verdict){ group.count, 0 }, verdict);
		printf(ANSWER_LINE "%d %d%s%s\n", verdict.opened, verdict.error, fixed ? " " : "",
		       fixed ? fixed->name : "");
	}
	session_close(&session);
	return EXIT_SUCCESS;
}
