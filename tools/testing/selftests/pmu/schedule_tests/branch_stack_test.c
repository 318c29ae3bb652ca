// SPDX-License-Identifier: GPL-2.0-only
/*
 * An event that samples branch stacks chooses a filter, which the driver writes to the ifm field of
 * MMCRA. There is one such field for the whole CPU. This test keeps a sampling group running, opens
 * and closes other events around it, and reads MMCRA from its samples. The field must hold the
 * running group's filter throughout. Otherwise a user's samples lack branches that were asked for,
 * with no error. The last three cases show known defects of that kind.
 *
 * Under QEMU, samples need version 10, and only POWER10 and later record branches.
 */
#include "lib/base/platform.h"
#include "lib/base/settings.h"
#include "lib/cpus.h"
#include "lib/powerpc/events.h"
#include "lib/powerpc/running.h"
#include "lib/powerpc/sampler.h"
#include "lib/report.h"
#include "model/powerpc/defects.h"
#include "model/powerpc/power.h"

#define MMCRA_IFM GENMASK_ULL(31, 30)
#define MMCRA_BHRB_DISABLED BIT(37)

/* The values of that ifm field. */
enum {
	IFM_ANY,
	IFM_CALLS,
	IFM_INDIRECT_CALLS,
	IFM_CONDITIONAL,
};

/* Whether the branch history must be recording. */
#define HISTORY_ON true
#define HISTORY_OFF false

/* The LK bit of a branch instruction, which makes it a call. */
#define SETS_LINK BIT(0)

/* The cases in main() other than those for filters[]. */
#define NR_OTHER_CASES 5

#define NO_FILTER 0
#define ANY PERF_SAMPLE_BRANCH_ANY
#define CALLS PERF_SAMPLE_BRANCH_ANY_CALL

static const struct filter {
	const char *name;
	const char *pmus;
	u32 filter;
	u64 ifm;
} filters[] = {
	{ "any", FROM_POWER9, ANY, IFM_ANY },
	{ "any_call", FROM_POWER9, CALLS, IFM_CALLS },
	{ "ind_call", ON_POWER10, PERF_SAMPLE_BRANCH_IND_CALL, IFM_INDIRECT_CALLS },
	{ "cond", ON_POWER10, PERF_SAMPLE_BRANCH_COND, IFM_CONDITIONAL },
};

static struct session sampling, other;
static struct branch_stack branches; /* of the latest sample */
static bool is_power10;
static bool has_history; /* this machine really records branches */
static bool defect_seen; /* by the case in progress */

static struct member with_filter(u64 code, u32 filter, u32 flags)
{
	return (struct member)RAW(code, .flags = flags | MEMBER_EXCLUDE_KERNEL | MEMBER_EXCLUDE_HV,
				  .branch_filter = filter);
}

/*
 * Starts the group whose samples we read. It is pinned, and CPU-wide if we are allowed. The kernel
 * then does not add it afresh for another group or a context switch, which would set its filter
 * again and hide a bug.
 */
static bool start_sampling(u32 leader_filter, u32 sibling_filter)
{
	struct group group = {
		.count = 2,
		.cpu_wide = !privilege()->no_cpu_wide,
		.members = { with_filter(PMC5_INSTRUCTIONS, leader_filter, MEMBER_PINNED),
			     with_filter(EVENT_ON(1), sibling_filter, 0) },
	};

	return sampler_start(&sampling, &group);
}

/* Gets ifm from a new sample. POWER10 can turn the history off, so there it checks that too. */
static bool read_ifm(u64 *ifm, bool history_wanted)
{
	const char *wrong_state = history_wanted ? "off" : "on";
	struct registers registers;
	bool history_on;
	u64 mmcra;

	if (!sampler_read(&sampling, &registers, &branches))
		return false;
	mmcra = registers.values[MMCRA];
	*ifm = FIELD_GET(MMCRA_IFM, mmcra);
	history_on = !(mmcra & MMCRA_BHRB_DISABLED);
	if (is_power10 && history_on != history_wanted)
		return fail_case(&sampling.open, "MMCRA is %#llx, with the branch history %s",
				 mmcra, wrong_state);
	return true;
}

static bool ifm_is(u64 wanted, bool history_wanted, const char *when)
{
	u64 ifm;

	if (!read_ifm(&ifm, history_wanted))
		return false;
	if (ifm != wanted)
		return fail_case(&sampling.open, "%s, ifm in MMCRA is %llu, and must be %llu", when,
				 ifm, wanted);
	return true;
}

/* The instruction at @address, or NULL if that is not in this program's text. */
static const u32 *own_instruction(u64 address)
{
	extern const char __executable_start[], etext[];
	u64 start = (unsigned long)__executable_start;
	u64 end = (unsigned long)etext;

	if (address < start || address >= end)
		return NULL;
	return (const u32 *)(__executable_start + (address - start));
}

/*
 * Looks at the instructions that the sampled branches come from. With CALLS they must all be calls,
 * and with ANY some must not be. The loop that waits for a sample has both kinds.
 */
static bool branches_match_filter(u32 filter)
{
	double until = poll_deadline();
	bool saw_call = false, saw_other = false;
	bool saw_wanted;
	u64 ifm;

	do {
		if (!read_ifm(&ifm, HISTORY_ON))
			return false;
		for (u64 i = 0; i < branches.nr; i++) {
			const u32 *branch = own_instruction(branches.entries[i].from);

			if (!branch)
				continue;
			if (*branch & SETS_LINK)
				saw_call = true;
			else
				saw_other = true;
		}
		if (!still_in_time(until))
			return fail_case(&sampling.open,
					 "its samples have none of this program's branches");
		saw_wanted = filter == CALLS ? saw_call : saw_other;
	} while (!saw_wanted);

	if (filter == CALLS && saw_other)
		return fail_case(&sampling.open, "a sample has a branch that is no call");
	return true;
}

/* A filter must be programmed whichever member asks for it, and must go when its group closes. */
static void check_filter(const void *context)
{
	const struct filter *row = context;
	bool can_check_branches = has_history && (row->filter == ANY || row->filter == CALLS);

	if (!start_sampling(row->filter, NO_FILTER))
		goto out;
	if (!ifm_is(row->ifm, HISTORY_ON, "with the leader's filter"))
		goto out;
	if (can_check_branches && !branches_match_filter(row->filter))
		goto out;

	if (!start_sampling(NO_FILTER, row->filter))
		goto out;
	if (!ifm_is(row->ifm, HISTORY_ON, "with a sibling's filter"))
		goto out;

	if (!start_sampling(NO_FILTER, NO_FILTER))
		goto out;
	ifm_is(IFM_ANY, HISTORY_OFF, "after a group with a filter has closed");
out:
	session_close(&sampling);
}

/*
 * Starts a second group. Its code has an ifm value, which must not reach MMCRA: the driver may take
 * ifm from the code only for an EBB event that records branches.
 */
static bool start_other(u32 filter)
{
	const struct group group = {
		.count = 1,
		.members = { with_filter(EVENT_ON(2) | IFM(IFM_INDIRECT_CALLS), filter, 0) },
	};

	return group_start(&other, &group);
}

static void close_both(void)
{
	session_close(&other);
	session_close(&sampling);
}

/* The driver rewrites MMCRA whenever a group comes or goes. Our filter must survive that. */
static void check_neighbour(const void *unused)
{
	(void)unused;
	if (!start_sampling(CALLS, NO_FILTER))
		goto out;

	if (!start_other(NO_FILTER))
		goto out;
	if (!ifm_is(IFM_CALLS, HISTORY_ON, "beside a plain group"))
		goto out;

	if (!start_other(CALLS))
		goto out;
	if (!ifm_is(IFM_CALLS, HISTORY_ON, "beside the same filter"))
		goto out;

	session_close(&other);
	ifm_is(IFM_CALLS, HISTORY_ON, "after that group has closed");

	member_enable(&sampling, 0, false);
	start_other(ANY);
	session_close(&other);
	member_enable(&sampling, 0, true);
	ifm_is(IFM_CALLS, HISTORY_ON, "after another filter was in use while it was stopped");
out:
	close_both();
}

/*
 * While a group runs with the filter ANY, tries to open an event with another @filter. That must
 * give @error, and the event is never enabled. A plain group then makes the driver rewrite MMCRA,
 * and @ifm gets the result.
 */
static bool ifm_after_opening(u32 filter, int error, u64 *ifm)
{
	const struct group opened = {
		.count = 1,
		.members = { with_filter(EVENT_ON(2), filter, 0) },
	};
	const struct group cpu_wide = { .cpu_wide = true };
	struct verdict verdict;

	if (!group_permitted(&cpu_wide))
		return false;
	if (!start_sampling(ANY, NO_FILTER))
		return false;
	verdict = kernel_probe(&opened);
	if (verdict.error != error)
		return fail_case_at_once(&opened, "%s", VERDICT_TEXT(verdict));
	if (!start_other(NO_FILTER))
		return false;
	return read_ifm(ifm, HISTORY_ON);
}

/* Before commit 3202e35ec1c8, a refused filter was kept, and then set every bit of MMCRA. */
static void check_refused_filter(const void *unused)
{
	u64 ifm = IFM_ANY;

	(void)unused;
	if (ifm_after_opening(PERF_SAMPLE_BRANCH_ANY_RETURN, EOPNOTSUPP, &ifm) && ifm != IFM_ANY)
		fail_case(&sampling.open, "after a refused filter, ifm in MMCRA is %llu", ifm);
	close_both();
}

/*
 * In the cases for known defects, the running event needs IFM_ANY, and another has asked for
 * IFM_CALLS. That value is the defect, and any third value is a new bug.
 */
static void judge_ifm(u64 ifm)
{
	defect_seen = ifm == IFM_CALLS;
	if (ifm != IFM_ANY && ifm != IFM_CALLS)
		fail_case(&sampling.open, "ifm in MMCRA is %llu, which no event asks for", ifm);
}

/* Merely opening an event must not change the filter of one that is running. */
static void check_opened_filter(const void *unused)
{
	u64 ifm = IFM_ANY;

	(void)unused;
	if (ifm_after_opening(CALLS, 0, &ifm))
		judge_ifm(ifm);
	close_both();
}

/* If a group with two different filters opens, the sibling's must not replace the leader's. */
static void check_two_filters(const void *unused)
{
	u64 ifm;

	(void)unused;
	if (start_sampling(ANY, CALLS) && read_ifm(&ifm, HISTORY_ON))
		judge_ifm(ifm);
	close_both();
}

/*
 * An event with a filter fails to get on the PMU, because a pinned group holds every counter. Once
 * both have closed, a group without a filter must not run with that one.
 */
static void check_filter_without_counter(const void *unused)
{
	const struct group full = {
		.count = 6,
		.members = { RAW(EVENT_ON(1), .flags = MEMBER_PINNED), RAW(EVENT_ON(2)),
			     RAW(EVENT_ON(3)), RAW(EVENT_ON(4)), RAW(PMC5_INSTRUCTIONS),
			     RAW(PMC6_CYCLES) },
	};
	bool started;
	u64 ifm;

	(void)unused;
	started = sampler_start(&sampling, &full) && start_other(CALLS);
	close_both();
	if (started && start_sampling(NO_FILTER, NO_FILTER) && read_ifm(&ifm, HISTORY_OFF))
		judge_ifm(ifm);

	/* With the defect, some filter stays on this CPU. Make it ANY, which does no harm. */
	start_sampling(ANY, NO_FILTER);
	close_both();
}

/* Runs and reports a case for a known defect. @check is NULL for one that skips. */
static void run_defect_case(const char *name, void (*check)(const void *context),
			    const struct defect *defect)
{
	defect_seen = false;
	if (check)
		run_case_with_retry(check, NULL);
	report_case_defect(name, defect, defect_seen);
}

static bool has_filter(const struct filter *row)
{
	return first_pmu_in(row->pmus, platform()->pmus);
}

int main(void)
{
	const struct pmu *pmu = schedule_setup();
	int nr_filters = 0;
	bool spare_cpu;

	require_branch_samples(pmu);
	for (size_t i = 0; i < ARRAY_SIZE(filters); i++)
		if (has_filter(&filters[i]))
			nr_filters++;
	is_power10 = first_pmu_in(ON_POWER10, platform()->pmus);
	has_history = is_power10 || !settings()->qemu_version;
	report_start(pmu->family, nr_filters + NR_OTHER_CASES);

	for (size_t i = 0; i < ARRAY_SIZE(filters); i++) {
		if (!has_filter(&filters[i]))
			continue;
		run_case_with_retry(check_filter, &filters[i]);
		report_case(text_add(TEXT(64), "the filter %s is programmed while a member has it",
				     filters[i].name));
	}

	run_case_with_retry(check_neighbour, NULL);
	report_case("a filter stays as other groups come and go");

	run_case_with_retry(check_refused_filter, NULL);
	report_case("regression 3202e35ec1c8: a refused filter does not reach MMCRA");
	run_defect_case("the filter of an event that is only opened does not reach MMCRA",
			check_opened_filter, &power_open_changes_branch_filter);
	run_defect_case("a member keeps its filter beside one with another", check_two_filters,
			&power_last_branch_filter_wins);

	spare_cpu = use_spare_cpu();
	if (!spare_cpu)
		skip_case(
			"what it leaves lasts until the CPU goes offline, so it needs a guest's spare CPU");
	run_defect_case("an event that finds no counter leaves no filter behind",
			spare_cpu ? check_filter_without_counter : NULL,
			&power_branch_filter_left_behind);
	report_finish();
}
