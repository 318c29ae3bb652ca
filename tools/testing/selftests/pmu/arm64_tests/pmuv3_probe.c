// SPDX-License-Identifier: GPL-2.0-only
/*
 * User space cannot read PMCR_EL0, and sysfs does not give the number of counters. Asking how
 * large a group opens would hold the validator to its own word, so we count how many separate
 * events the PMU runs at once.
 */
#include <err.h>
#include <glob.h>
#include <limits.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "arm64_tests/pmuv3_probe.h"
#include "lib/events.h"
#include "lib/platform.h"
#include "lib/report.h"
#include "lib/settings.h"

/* A pinned event that finds no counter reads as empty. Returns -1 if none opens. */
static int events_running_at_once(u64 config, u64 config1)
{
	struct perf_event_attr attr = {
		.size = sizeof(attr),
		.type = PERF_TYPE_RAW,
		.config = config,
		.config1 = config1,
		.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING,
		.pinned = true,
		.exclude_kernel = true,
		.exclude_hv = true,
	};
	int fds[PMUV3_MAX_COUNTERS + 1], opened = 0, running = 0;
	struct reading reading;

	while (opened < (int)ARRAY_SIZE(fds)) {
		fds[opened] = perf_event_open(&attr, 0, -1, -1);
		if (fds[opened] < 0)
			break;
		opened++;
	}
	for (int i = 0; i < opened; i++)
		running += read(fds[i], &reading, sizeof(reading)) > 0 && reading.time_running;
	for (int i = 0; i < opened; i++)
		close(fds[i]);
	return opened ? running : -1;
}

/* With two kinds of core, a task's raw events belong to one kind, and run on no other. */
static int settle_on_counting_cpu(void)
{
	cpu_set_t allowed, one;
	int counters = 0;

	if (sched_getaffinity(0, sizeof(allowed), &allowed))
		err(EXIT_FAILURE, "cannot find the CPUs that we may use");
	for (int cpu = 0; cpu < CPU_SETSIZE && !counters; cpu++) {
		CPU_ZERO(&one);
		CPU_SET(cpu, &one);
		if (CPU_ISSET(cpu, &allowed) && !sched_setaffinity(0, sizeof(one), &one))
			counters = events_running_at_once(PMUV3_STALL_FRONTEND, 0);
	}
	return counters;
}

/* Whether a list such as "0-3,6" names @cpu. */
static bool cpu_listed(char *list, long cpu)
{
	do {
		long first = strtol(list, &list, 10);
		long last = *list == '-' ? strtol(list + 1, &list, 10) : first;

		if (first <= cpu && cpu <= last)
			return true;
	} while (*list++ == ',');
	return false;
}

static const char *folder_of_our_pmu(struct text *folder)
{
	char cpus[4096];
	glob_t pmus;

	glob(EVENT_SOURCES "/armv[89]_*", 0, NULL, &pmus);
	for (size_t i = 0; i < pmus.gl_pathc && !folder->length; i++)
		if (read_line(text_add(TEXT(PATH_MAX), "%s/cpus", pmus.gl_pathv[i]), cpus,
			      sizeof(cpus)) &&
		    cpu_listed(cpus, sched_getcpu()))
			text_append(folder, pmus.gl_pathv[i]);
	globfree(&pmus);
	if (!folder->length)
		errx(EXIT_FAILURE, "CPU %d counts, but no PMU in " EVENT_SOURCES " lists it",
		     sched_getcpu());
	return folder->string;
}

static bool has_file(const char *folder, const char *file)
{
	return !access(text_add(TEXT(PATH_MAX), "%s/%s", folder, file), F_OK);
}

/* 0 if there is no such file. */
static u64 number_in(const char *folder, const char *file)
{
	char line[32];
	u64 value;

	read_line(text_add(TEXT(PATH_MAX), "%s/%s", folder, file), line, sizeof(line));
	return number_from_text(line, &value) ? value : 0;
}

static bool kernel_older_than(long major, long minor)
{
	struct utsname system;
	long found;
	char *end;

	uname(&system);
	found = strtol(system.release, &end, 10);
	return found == major ? strtol(end + 1, NULL, 10) < minor : found < major;
}

void pmuv3_probe(struct pmuv3 *pmu)
{
	int counters = word_listed(platform()->pmus, "pmuv3") ? settle_on_counting_cpu() : 0;
	int error = errno;
	const char *folder;

	require_pmu("pmuv3");
	if (counters < 0)
		errx(EXIT_FAILURE, "the PMU refuses a plain event, r%x, with %s",
		     PMUV3_STALL_FRONTEND, errno_name(error));
	if (counters < 2)
		report_skip_all("needs two free event counters, and found %d", counters);
	folder = folder_of_our_pmu(TEXT(PATH_MAX));
	*pmu = (struct pmuv3){
		.counters = counters,
		.chains = events_running_at_once(PMUV3_STALL_FRONTEND, PMUV3_LONG) < counters,
		.watchdog_has_cycle_counter = number_in("/proc/sys/kernel", "nmi_watchdog") &&
					      events_running_at_once(PMUV3_CPU_CYCLES, 0) <=
						      counters,
		.user_access = has_file(folder, "format/rdpmc"),
		.branch_records = number_in(folder, "caps/branches"),
		.threshold_max = number_in(folder, "caps/threshold_max"),
		.driver_lacks_thresholds = !has_file(folder, "format/threshold"),
		/* From the first release seen without the defect, its return is a failure. */
		.driver_may_open_chain = kernel_older_than(6, 12),
	};
}
