#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# The scheduling tests in a guest with two CPUs, beside other users of perf.
# cost: 100
. "$(dirname "$0")/../lib.sh"

. "$root/tests/other-users.sh"

test_a_sound_kernel_passes_beside_users_that_come_and_go()
{
	for group in "${visitors[@]}"; do
		beside 20 200 "$group" 'schedule_tests/*'
		two_cpus 0
		lacks 'in use'
		passed_at_least 145
	done
}

slow_a_broken_one_still_fails_there()
{
	beside 20 200 "${visitors[0]}" 'schedule_tests/groups_*'
	for name in five-events-never-run one-group-at-a-time; do
		two_cpus 1 --append "pmu_fault=$name" --fail-fast
		says '^# wrong: '
	done
}

slow_a_user_that_stays_is_named_by_the_cases_that_it_blocks()
{
	beside 1 0 cycles:D 'schedule_tests/groups_[cs]*'
	two_cpus 1
	says '^not ok 1 the tests of power10 must run'
	ends_with ' 1 failed, '
	says 'skipped: counters of CPU [01] are in use; process [0-9]+ \(other_user\)'
	says '^ok +groups_share_test +[0-9]+ passed'
	# No other user can make two rivals run together.
	two_cpus 1 --append pmu_fault=conflicts-run-together --only '[o]*' --only '*share*' --fail-fast
	says 'it ran at the same time as'
}

test_a_user_that_holds_no_counter_excuses_nothing()
{
	beside 1 0 cs schedule_tests/groups_run_test
	two_cpus 1 --append pmu_fault=five-events-never-run
	lacks 'in use'
}

test_checks_of_a_late_sibling_and_of_the_error_state_can_fail()
{
	set -- --kernel "$(small_kernel)" --only groups_share_test
	suite 1 "$@" --append pmu_fault=late-sibling-never-starts
	says '^not ok [0-9]+ enabling a sibling that fits'
	suite 1 "$@" --append pmu_fault=error-state-read-fails
	says '^not ok [0-9]+ a second pinned group goes to the error state'
}

run_suite "$@"
