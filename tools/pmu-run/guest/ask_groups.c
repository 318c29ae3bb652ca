// SPDX-License-Identifier: GPL-2.0-only
/*
 * This program runs in place of the tests for `run_tests.sh --group` and `--groups`. It opens each
 * group from a file of records, and prints what the kernel answered. It judges nothing: suite.c
 * sends its lines to the host, where report/answers.c compares them with the model's verdicts.
 */
#include <err.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "lib/base/fixes.h"
#include "lib/base/platform.h"
#include "lib/base/session.h"
#include "lib/base/settings.h"
#include "lib/cpus.h"
#include "lib/powerpc/register_files.h"
#include "lib/powerpc/running.h"
#include "lib/programming.h"
#include "lib/report.h"
#include "model/notation/names.h"
#include "pmu-run/guest/group_records.h"

/* Enables the open group, and prints which counters and register values the kernel gave it. */
static void show_programming(struct session *session)
{
	const struct pmu *model = platform()->model;
	struct registers registers = {};

	if (!safe_to_enable(&session->open))
		return;
	/* On a hybrid CPU, a group runs only on its own kind of core. */
	for (int i = 0; i < session->open.count; i++)
		if (session->open.members[i].flags & MEMBER_ATOM)
			stay_on_cpu(device_cpu("cpu_atom"));
	member_enable(session, 0, true);
	if (group_runs(session)) {
		if (model && model->registers)
			registers_read_all(&registers);
		log_programming(session, &registers);
	}
	stay_on_cpu(privilege()->cpu);
	session_close(session);
}

/* Gives each PMU the source that it has in the records. That must come before any other gets one. */
static void number_devices(void)
{
	char *names = getenv(ENV_GROUP_DEVICES);

	for (char *name = names ? strtok(names, " ") : NULL; name; name = strtok(NULL, " "))
		source_of_device(device_named(name) ?: name);
}

/* Gets the machine ready, and prints what the host must know to judge its answers. */
static void set_up(bool will_enable)
{
	if (privilege()->no_events)
		report_skip_all("%s", privilege()->no_events);
	if (platform()->settle && platform()->model)
		platform()->settle();
	if (platform()->model == &fitted_pmu)
		printf(MODEL_LINE "%s %x %llx\n", fitted_pmu.name, fitted_pmu.absent_counters,
		       fitted_pmu.features);
	if (will_enable) {
		choose_cpu();
		if (platform()->model && platform()->model->registers)
			register_files_setup(platform()->model);
	}
	keep_pmu_reserved();
	if (platform()->core)
		printf("# " PMU_LINE "%s\n", platform()->core->family);
	/* This opens groups of its own, which must not come between two of the user's. */
	printf(FIXES_LINE "%llu\n", fixes_present());
}

static void ask(struct session *session, const struct group *group, bool enable)
{
	const char *denied = group_denied(group);
	struct verdict verdict;

	if (denied) {
		printf(DENIED_LINE "%s\n", denied);
		return;
	}
	/* This calls perf_event_open for one member after another, until one is refused. */
	verdict = session_ask(session, group);
	if (enable && !verdict.error)
		show_programming(session);
	/* The answer goes through suite.c to report/stream.c on the host. */
	printf(ANSWER_LINE "%d %d\n", verdict.opened, verdict.error);
}

int main(void)
{
	static struct session session;
	const char *path = getenv(ENV_GROUPS);
	FILE *records = path ? fopen(path, "re") : NULL;
	long nr_to_run = strtol(getenv(ENV_GROUPS_TO_RUN) ?: "0", NULL, 10);
	struct group group;

	if (!records)
		errx(EXIT_FAILURE,
		     "this is a part of run_tests.sh --groups, and does not run alone");
	number_devices();
	set_up(nr_to_run != 0);
	/* This has no effect on the leader of a process group. It is where --gdb starts to look. */
	if (settings()->guest)
		setsid();
	for (long i = 0; group_record_read(records, &group); i++)
		ask(&session, &group, i < nr_to_run);
	session_close(&session);
	return EXIT_SUCCESS;
}
