// SPDX-License-Identifier: GPL-2.0-only
/*
 * Two PMUs read what the hypervisor leaves in a CPU's virtual processor area. vpa_pmu has three times
 * of the partition's own guests, and takes no counter, so it goes with any other PMU. vpa_dtl copies
 * the dispatch trace log, of which a CPU has one. A row is left out where its PMU is absent.
 *
 * vpa_dtl has defects that end in an oops, each with a program of its own. So its rows run only in
 * the runner's guests.
 */
#include "lib/base/platform.h"
#include "lib/cases.h"
#include "lib/report.h"
#include "model/notation/names.h"
#include "model/powerpc/platform_pmus.h"

#define TIME(...) MEMBER(source_of_device("vpa_pmu"), __VA_ARGS__)
#define UNTIMED_LOG(...) MEMBER(source_of_device("vpa_dtl"), __VA_ARGS__)
#define LOG(...) UNTIMED_LOG(__VA_ARGS__, .period = VPA_DTL_PERIOD)

#define CYCLES HARDWARE(PERF_COUNT_HW_CPU_CYCLES)
#define DUMMY SOFTWARE(PERF_COUNT_SW_DUMMY)

static void list_cases(struct case_list *list)
{
	const struct group_case times[] = {
		{ "vpa_pmu has no event 0", .refused = { TIME(0) }, .error = EINVAL,
		  .accepted = { TIME(1) } },
		{ "vpa_pmu has no event 4", .refused = { TIME(4) }, .error = EINVAL,
		  .accepted = { TIME(3) } },
		{ "vpa_pmu takes no samples", .refused = { TIME(1, .period = BIT(28)) },
		  .error = EOPNOTSUPP, .accepted = { TIME(1) } },
		{ "vpa_pmu has no branch stack",
		  .refused = { TIME(1, .branch_filter = PERF_SAMPLE_BRANCH_ANY) },
		  .error = EOPNOTSUPP, .accepted = { TIME(1) } },
		{ "vpa_pmu goes with the core", .accepted = { CYCLES, TIME(1), TIME(2), TIME(3) } },
	};
	const struct group_case logs[] = {
		{ "vpa_dtl logs one kind of dispatch, or all", .refused = { LOG(3) },
		  .error = EINVAL, .accepted = { LOG(VPA_DTL_ALL) }, .scope = CPU_WIDE_ONLY },
		{ "vpa_dtl needs a period", .refused = { UNTIMED_LOG(VPA_DTL_CEDES) },
		  .error = EOPNOTSUPP, .accepted = { LOG(VPA_DTL_CEDES) }, .scope = CPU_WIDE_ONLY },
		{ "vpa_dtl has no branch stack",
		  .refused = { LOG(VPA_DTL_ALL, .branch_filter = PERF_SAMPLE_BRANCH_ANY) },
		  .error = EOPNOTSUPP, .accepted = { LOG(VPA_DTL_ALL) }, .scope = CPU_WIDE_ONLY },
		{ "a CPU has one dispatch trace log",
		  .refused = { LOG(VPA_DTL_ALL), LOG(VPA_DTL_CEDES) }, .error = EBUSY,
		  .accepted = { LOG(VPA_DTL_ALL), DUMMY }, .scope = CPU_WIDE_ONLY },
		{ "vpa_dtl and the core are two PMUs", .refused = { LOG(VPA_DTL_ALL), CYCLES },
		  .error = EINVAL, .accepted = { LOG(VPA_DTL_ALL), DUMMY },
		  .scope = CPU_WIDE_ONLY },
	};

	if (has_device("vpa_pmu"))
		add_cases(list, times, ARRAY_SIZE(times));
	if (has_device("vpa_dtl"))
		add_cases(list, logs, ARRAY_SIZE(logs));
}

int main(void)
{
	if (!has_device("vpa_pmu") && !has_device("vpa_dtl"))
		report_skip_all("needs the PMU vpa_pmu or vpa_dtl");
	verify_table(&(struct case_table){ "vpa", list_cases });
}
