// SPDX-License-Identifier: GPL-2.0-only
/*
 * A system PMU counts for the whole machine, but its events live on one CPU. When that CPU goes
 * offline, the driver must move them to another, and name that in its cpumask. Otherwise a long
 * measurement stops for good, and says nothing.
 *
 * Hotplug is slow, so each round has an event of every PMU, and the results are reported afterwards.
 */
#include <err.h>
#include <stdlib.h>

#include "device-tests/device_laws.h"
#include "device-tests/registers.h"
#include "lib/base/platform.h"
#include "lib/cpus.h"
#include "lib/report.h"

#define STEP 1000

/*
 * In each round the events are opened on this CPU, which then goes offline. After the first round no
 * PMU counts there, so the second tries events that were opened on another CPU than their PMU's.
 */
static const int rounds[] = { 0, 0, 1 };

static const struct fault {
	enum symptom symptom;
	const char *text;
} faults[] = {
	{ STOPS_WITH_CPU, "it stops when the PMU's CPU goes offline" },
	{ STOPS_OFF_CPUMASK,
	  "opened on another CPU than the PMU's, it stops when that goes offline" },
	{ STALE_CPUMASK, "the PMU's cpumask names a CPU that has gone offline" },
	{ WRONG_COUNT, "its count is wrong once its CPU has gone offline" },
};

static struct trial {
	struct session session;
	bool is_on_cpumask, has_exact_counts;

	/* These are of all rounds so far. */
	bool has_opened;
	enum symptom symptoms;
} * trials;

static bool has_counted(const struct trial *trial, const struct pool *pool, u64 amount)
{
	return count_of(&trial->session, 0) == amount * pool->described->scale;
}

/* A move stops the event and starts it again. If that alone spoils a count, device_counts_test says so. */
static bool count_survives_restart(const struct target *target, struct trial *trial)
{
	const struct pool *pool = &target->pools[0];

	if (!has_plain_counters(target, pool))
		return false;
	counters_add(pool, STEP);
	member_enable(&trial->session, 0, false);
	member_enable(&trial->session, 0, true);
	return has_counted(trial, pool, STEP);
}

static void start(const struct target *target, struct trial *trial, int cpu)
{
	trial->is_on_cpumask = device_cpu(target->name) == cpu;
	/* A driver may refuse an event on any CPU but its own. */
	if (single_start(&trial->session, target->pools[0].events[0]))
		return;
	trial->has_opened = true;
	trial->has_exact_counts = count_survives_restart(target, trial);
	if (trial->has_exact_counts)
		counters_add(&target->pools[0], STEP);
}

/* Returns what is wrong with the event now that @cpu is offline, or 0. */
static enum symptom what_is_wrong(const struct target *target, const struct trial *trial, int cpu)
{
	if (!trial->session.open.count)
		return 0;
	if (device_cpu(target->name) == cpu)
		return STALE_CPUMASK;
	if (!is_counting(&trial->session, 0))
		return trial->is_on_cpumask ? STOPS_WITH_CPU : STOPS_OFF_CPUMASK;
	if (!trial->has_exact_counts)
		return 0;
	counters_add(&target->pools[0], STEP);
	return has_counted(trial, &target->pools[0], 3 * STEP) ? 0 : WRONG_COUNT;
}

static void run_round(int cpu)
{
	count_on_cpu(cpu);
	for (int i = 0; i < nr_targets; i++)
		if (!targets[i].problem[0])
			start(&targets[i], &trials[i], cpu);
	stay_on_cpu(!cpu);
	if (!set_cpu_online(cpu, false))
		report_skip_all("cannot take CPU %d offline: %m", cpu);

	for (int i = 0; i < nr_targets; i++) {
		trials[i].symptoms |= what_is_wrong(&targets[i], &trials[i], cpu);
		session_close(&trials[i].session);
	}
	if (!set_cpu_online(cpu, true))
		err(EXIT_FAILURE, "cannot bring CPU %d online again", cpu);
}

static void report_trial(const struct target *target)
{
	const struct group group = group_of(target->pools[0].events[0]);
	const struct trial *trial = &trials[target - targets];

	if (!trial->has_opened) {
		leave_out_group("its event opens on neither of the CPUs that go offline");
		return;
	}
	for (size_t i = 0; i < ARRAY_SIZE(faults) && !law_has_failed(); i++)
		expect(!(trial->symptoms & faults[i].symptom), &group, faults[i].symptom, "%s",
		       faults[i].text);
}

static const struct device_law laws[] = {
	{ "an event counts on when its CPU goes offline", .check = report_trial },
};

int main(void)
{
	int cases = device_laws_plan(laws, ARRAY_SIZE(laws));

	trials = calloc(nr_targets, sizeof(*trials));
	if (!trials)
		err(EXIT_FAILURE, "cannot keep the results");
	for (size_t i = 0; cases && i < ARRAY_SIZE(rounds); i++)
		run_round(rounds[i]);
	device_report_start(cases);
	device_laws_check(laws, ARRAY_SIZE(laws));
	device_report_finish();
}
