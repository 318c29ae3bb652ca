// SPDX-License-Identifier: GPL-2.0-only
/* This file runs each scenario with each mix of events, in each scope. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

#include "lib/base/fixes.h"
#include "lib/base/platform.h"
#include "lib/base/settings.h"
#include "lib/cpus.h"
#include "lib/report.h"
#include "lib/sample_rate.h"
#include "lib/scenario.h"
#include "model/notation.h"

/* An interrupt can spoil one try, but is unlikely to spoil this many in a row. */
#define NOISY_TRIES 8

#define CYCLES HARDWARE(PERF_COUNT_HW_CPU_CYCLES)

/* Each mix needs at most two counters, and its leader's count is known for a unit of work. */
static const struct mix {
	const char *name;
	enum scenario_trait left_out_by; /* a scenario with one of these traits does not get it */
	bool has_hardware;
	struct member members[3];
} mixes[] = {
	{
		.name = "hardware leader",
		.left_out_by = SOFTWARE_ONLY,
		.has_hardware = true,
		.members = { INSTRUCTIONS, PAGE_FAULTS, CYCLES },
	},
	{
		.name = "software leader",
		.left_out_by = HARDWARE_ONLY | SOFTWARE_ONLY,
		.has_hardware = true,
		.members = { PAGE_FAULTS, CYCLES, INSTRUCTIONS },
	},
	{
		.name = "software only",
		.left_out_by = HARDWARE_ONLY,
		.members = { PAGE_FAULTS, SOFTWARE(PERF_COUNT_SW_PAGE_FAULTS_MIN), PAGE_FAULTS },
	},
};

struct session sessions[NR_SESSIONS];
struct worker worker;

/* This is the case in progress. */
static struct {
	const struct scenario *scenario;
	struct group group;

	/* known_defect() sets these. */
	const struct defect *defect;
	bool defect_showed;

	/* fail_case_if_repeated() sets these. .noise is empty if this try has not called it. */
	struct group noisy_group;
	char noise[512];
} current;

void group_set_flags(struct group *group, u32 flags)
{
	for (int i = 0; i < group->count; i++)
		group->members[i].flags |= flags;
}

bool known_defect(const struct defect *defect, bool showed)
{
	current.defect = defect;
	current.defect_showed = showed;
	return true;
}

bool fail_case_if_repeated(const struct group *group, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	vsnprintf(current.noise, sizeof(current.noise), format, args);
	va_end(args);
	group_copy(&current.noisy_group, group);
	return false;
}

static const char *result_name(int error)
{
	return error ? errno_name(error) : "success";
}

bool expect_errno(const struct group *group, const char *call, int error, int wanted)
{
	if (error != wanted)
		return fail_case_at_once(group, "%s gives %s, not %s", call, result_name(error),
					 result_name(wanted));
	return true;
}

/* Undoes what a check may have left behind, so that it can return from any of its steps. */
static void clean_up(void)
{
	worker_end(&worker);
	for (int i = NR_SESSIONS - 1; i >= 0; i--) {
		session_close(&sessions[i]);
		sessions[i] = (struct session){};
	}
	stay_on_cpu(privilege()->cpu);
	restore_sample_rate();
}

/* Runs the check until one try ends without a fail_case_if_repeated(). */
static void try_scenario(const void *context)
{
	struct group group;

	(void)context;
	for (int try = 0; try < NOISY_TRIES; try++) {
		current.noise[0] = '\0';
		group_copy(&group, &current.group);
		blame_failures_on(NULL);
		if (!current.scenario->check(&group) && !current.noise[0] &&
		    !case_has_reason_to_stop())
			fail_case(&current.group, "the check returned false, and gave no reason");
		clean_up();
		if (!current.noise[0])
			return;
	}
	if (current.group.cpu_wide && !settings()->guest)
		skip_case("the counts are off, which the CPU's other tasks may explain");
	else
		fail_case(&current.noisy_group, "%s", current.noise);
}

/* Returns why the mixes with hardware events cannot be tried, or NULL if they can. */
static const char *no_hardware_events(void)
{
	const struct group both = { .count = 2, .members = { INSTRUCTIONS, CYCLES } };

	if (!platform()->has_core_driver)
		return platform()->description;
	if (platform()->no_instructions)
		return platform()->no_instructions;
	/* An unknown PMU may lack these events. On a known one, their refusal must be a failure. */
	if (!platform()->core && kernel_probe(&both).error)
		return platform()->description;
	return counts_on_this_cpu() ? NULL : "generic events count on no CPU that we may use";
}

/*
 * Returns whether the kernel has the defect perf_mixed_group_stops_fork. We must know beforehand,
 * since a worker that cannot start ends the whole program.
 */
static bool fork_is_refused(void)
{
	struct group mixed = { .count = 2, .members = { PAGE_FAULTS, INSTRUCTIONS } };
	bool refused;
	pid_t child;

	group_set_flags(&mixed, MEMBER_INHERIT);
	session_ask(sessions, &mixed);
	child = fork();
	if (!child)
		_exit(EXIT_SUCCESS);
	refused = child < 0 && errno == EINVAL;
	if (child > 0)
		waitpid(child, NULL, 0);
	session_close(sessions);
	return refused;
}

static bool meets_fork_defect(const struct scenario *scenario, const struct mix *mix)
{
	if (!(scenario->traits & INHERITS) || !mix->has_hardware)
		return false;
	return !fix_is_due(&perf_mixed_group_stops_fork) && fork_is_refused();
}

/* Returns why this machine cannot run the scenario with that mix, or NULL if it can. */
static const char *reason_to_skip(const struct scenario *scenario, const struct mix *mix)
{
	if (scenario->traits & IN_GUEST && !settings()->guest)
		return "it could change or harm the machine, so runs only in the runner's guests";
	if (!member_is_core(&mix->members[0]))
		return NULL;
	if (scenario->traits & COPIES_COUNT && platform()->no_second_copy)
		return platform()->no_second_copy;
	if (scenario->traits & USER_ONLY_SAMPLES && platform()->no_user_samples)
		return platform()->no_user_samples;
	return scenario->traits & SAMPLES ? no_sampling() : NULL;
}

static void run_case(const struct scenario *scenario, const struct mix *mix, bool cpu_wide)
{
	const char *name = text_add(TEXT(192), "%s (%s, %s)", scenario->name, mix->name,
				    scope_name(cpu_wide));
	const char *skip;

	current.scenario = scenario;
	current.defect = NULL;
	group_from_list(&current.group, mix->members, ARRAY_SIZE(mix->members));
	current.group.cpu_wide = cpu_wide;
	if (meets_fork_defect(scenario, mix)) {
		report_defect(name, &perf_mixed_group_stops_fork, true);
		return;
	}
	skip = reason_to_skip(scenario, mix);
	if (skip)
		skip_case(skip);
	else if (group_permitted(&current.group))
		run_case_with_retry(try_scenario, NULL);
	report_case_defect(name, current.defect, current.defect_showed);
}

static bool has_scope(const struct scenario *scenario, bool cpu_wide)
{
	return !(scenario->traits & (cpu_wide ? PER_TASK : CPU_WIDE));
}

/* Returns how many cases the scenario has on this machine. If @run is set, it also runs them. */
static int visit_cases(const struct scenario *scenario, bool hardware_works, bool run)
{
	int count = 0;

	for (const struct mix *mix = mixes; mix < mixes + ARRAY_SIZE(mixes); mix++) {
		if (scenario->traits & mix->left_out_by)
			continue;
		if (mix->has_hardware && !hardware_works)
			continue;
		for (int cpu_wide = 0; cpu_wide <= 1; cpu_wide++) {
			if (!has_scope(scenario, cpu_wide))
				continue;
			if (run)
				run_case(scenario, mix, cpu_wide);
			count++;
		}
		if (scenario->traits & ONE_MIX)
			break;
	}
	return count;
}

void run_scenarios(const struct scenario *scenarios, size_t count)
{
	const char *no_hardware;
	int cases = 0;

	serve_if_worker();
	if (privilege()->no_events)
		report_skip_all("%s", privilege()->no_events);
	choose_cpu();
	no_hardware = no_hardware_events();
	for (size_t i = 0; i < count; i++)
		cases += visit_cases(&scenarios[i], !no_hardware, false);
	if (!cases)
		report_skip_all("needs hardware events; %s", no_hardware);

	report_start(any_pmu.name, cases);
	if (no_hardware)
		report_note(UNCHECKED_LINE "the generic tests have only software events; %s",
			    no_hardware);
	else if (platform()->no_counts)
		report_note(UNCHECKED_LINE "%s, so only the times of hardware events are checked",
			    platform()->no_counts);
	/* The first unit of work takes extra page faults, which no case should count. */
	do_work(1);
	for (size_t i = 0; i < count; i++)
		visit_cases(&scenarios[i], !no_hardware, true);
	report_finish();
}
