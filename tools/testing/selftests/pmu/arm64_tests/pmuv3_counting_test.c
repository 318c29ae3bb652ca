// SPDX-License-Identifier: GPL-2.0-only
/* Each group that the PMUv3 rows accept gets its counters, and counts a loop of known length. */
#include <sys/ioctl.h>
#include <unistd.h>

#include "arm64_tests/pmuv3_rows.h"
#include "lib/events.h"
#include "lib/platform.h"
#include "lib/report.h"

#define LOOP_INSTRUCTIONS 200000ULL
/* What else runs in user space between starting a group and stopping it. */
#define SLACK_INSTRUCTIONS 2000
/* Other users of the PMU may take turns with a group, so it has this many tries at a whole loop. */
#define ATTEMPTS 200

static void run_loop(void)
{
#ifdef __aarch64__
	u64 turns = LOOP_INSTRUCTIONS / 2;

	asm volatile("1: subs %0, %0, #1; b.ne 1b" : "+r"(turns) : : "cc");
#endif
}

/* The rows' plain event may count nothing. Instructions fit wherever it does, and we know them. */
static void make_measurable(struct group *group)
{
	for (struct member *member = group->members; member < group->members + group->count;
	     member++) {
		if (member->source == SOURCE_RAW && member->config == PMUV3_STALL_FRONTEND)
			member->config = PMUV3_INST_RETIRED;
		if (member_is_core(member))
			member->flags |= MEMBER_EXCLUDE_KERNEL | MEMBER_EXCLUDE_HV;
	}
}

/* One that cannot be read has not run. */
static struct reading read_member(const struct session *session, int index)
{
	struct reading reading;

	if (read(session->fds[index], &reading, sizeof(reading)) != sizeof(reading))
		return (struct reading){};
	return reading;
}

/* Returns whether every member was on the PMU for the whole loop. */
static bool measure_loop(const struct session *session, u64 counts[])
{
	struct reading before[CASE_MAX_MEMBERS] = {};
	int leader = session->fds[0];
	bool whole = true;

	ioctl(leader, PERF_EVENT_IOC_DISABLE, 0);
	for (int i = 0; i < session->open.count; i++)
		before[i] = read_member(session, i);
	ioctl(leader, PERF_EVENT_IOC_ENABLE, 0);
	run_loop();
	ioctl(leader, PERF_EVENT_IOC_DISABLE, 0);
	for (int i = 0; i < session->open.count; i++) {
		struct reading after = read_member(session, i);
		u64 running = after.time_running - before[i].time_running;

		counts[i] = after.count - before[i].count;
		whole &= running && running == after.time_enabled - before[i].time_enabled;
	}
	return whole;
}

static bool count_is_right(const struct group *group, int index, u64 count)
{
	const struct member *member = &group->members[index];
	bool instructions = member->source == SOURCE_RAW && member->config == PMUV3_INST_RETIRED;
	u64 least = instructions ? LOOP_INSTRUCTIONS : 1;
	/* A CPU-wide group counts other tasks too. */
	u64 most = instructions && !group->cpu_wide ? least + SLACK_INSTRUCTIONS : ~0ULL;

	/* What passes a threshold depends on the core. */
	if (member->config1 & PMUV3_THRESHOLD || (least <= count && count <= most))
		return true;
	report_group(group);
	report_detail("expected", "member %d counts %s %llu", index + 1,
		      count < least ? "at least" : "at most", count < least ? least : most);
	report_detail("got", "%llu", count);
	return false;
}

static bool runs_and_counts(struct session *session, const struct group *group)
{
	const struct verdict opens = { group->count, 0 }, got = session_ask(session, group);
	u64 counts[CASE_MAX_MEMBERS] = {};
	bool right = false;

	if (!verdict_equal(got, opens)) {
		report_mismatch(group, opens, got);
		return false;
	}
	for (int attempt = 0; attempt < ATTEMPTS && !right; attempt++)
		right = measure_loop(session, counts);
	if (!right) {
		report_group(group);
		report_detail("expected", "the group runs for a whole loop");
		report_detail("got", "it did not in %d tries", ATTEMPTS);
	}
	for (int i = 0; i < group->count && right; i++)
		right = count_is_right(group, i, counts[i]);
	if (!right)
		report_rerun_program();
	return right;
}

/* NULL, or why the group cannot be expected to run. */
static const char *obstacle(const struct pmuv3 *pmu, const struct group *group)
{
	for (int i = 0; i < group->count && pmu->watchdog_has_cycle_counter; i++)
		if (member_is_core(&group->members[i]) &&
		    group->members[i].config != PMUV3_INST_RETIRED)
			return "the NMI watchdog holds the cycle counter";
	return group_denied(group);
}

static void run_row(struct case_list *list, const struct group_case *row, const char *name)
{
	struct session session = {};
	struct group group;

	for (int cpu_wide = 0; cpu_wide <= 1; cpu_wide++) {
		struct text *title = TEXT(192);

		if (!case_has_scope(row, cpu_wide))
			continue;
		group_from_list(&group, row->accepted, CASE_MAX_MEMBERS);
		group.cpu_wide = cpu_wide && !row->twin_per_task;
		make_measurable(&group);
		text_add(title, "%s: the accepted group counts (%s)", name,
			 scope_name(group.cpu_wide));
		if (obstacle(list->context, &group))
			report_skip(title->string, obstacle(list->context, &group));
		else
			report_result(title->string, runs_and_counts(&session, &group));
		session_close(&session);
	}
}

static void count_row(struct case_list *list, const struct group_case *row, const char *name)
{
	(void)name;
	*(int *)list->context += case_has_scope(row, false) + case_has_scope(row, true);
}

int main(void)
{
	struct pmuv3 pmu;
	int count = 0;

	pmuv3_probe(&pmu);
	pmuv3_rows(&(struct case_list){ platform()->pmus, count_row, &count }, &pmu);
	report_start("pmuv3", count);
	pmuv3_rows(&(struct case_list){ platform()->pmus, run_row, &pmu }, &pmu);
	report_finish();
}
