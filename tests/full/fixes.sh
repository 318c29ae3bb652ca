#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# A kernel that fixes a known defect by refusing its groups fails no test.
# cost: 90
. "$(dirname "$0")/../lib.sh"

fixed_by()
{
	suite 0 --kernel "$(small_kernel)" --append "pmu_fault=$1" --results r --sweep 5000 "${@:2}"
}

# The names of a run's cases, without their results.
names()
{
	sed -En 's/^  ok [0-9]+ ([^#]*[^# ]).*/\1/p' r/results.ktap
}

test_a_threshold_that_does_not_fit_is_refused()
{
	local others=power-sdar-mode-merged,power-thresh-ctl-merged,power-thresh-cmp-merged,power-cache-sel-merged

	others+=,power10-ebb-loses-mmcr3
	set -- --only 'event_code_tests/*' --only 'reg*' --only 'members*' --only 'sweep_tests/*'
	suite 1 --kernel "$(small_kernel)" --strict --expect $others --only 'reg*'
	suite 0 --kernel "$(small_kernel)" --results r --sweep 5000 "$@"
	names >before
	for fix in refuses-large-threshold refuses-wide-config1; do
		fixed_by $fix --strict --expect $others "$@"
		says 'config1=262144/\} # XPASS power10-thresh-cmp-wraps' r/results.ktap
		names | cmp - before
	done
	suite 4 --kernel "$(small_kernel)" --append "pmu_fault=$fix" --group cpu/config=0x35340401e0,config1=262144/
	says '^XPASS '
}

slow_members_that_would_disturb_each_other_are_refused()
{
	fixed_by refuses-stray-threshold
	says 'XPASS power-thresh-ctl-merged' r/results.ktap
	fixed_by refuses-stray-cache-sel
	says 'XPASS power-cache-sel-merged' r/results.ktap
	fixed_by refuses-sdar-modes
}

slow_an_ebb_event_with_a_reload_source_is_refused()
{
	fixed_by refuses-ebb-reload-source
	says 'XPASS power10-ebb-loses-mmcr3' r/results.ktap
}

run_suite "$@"
