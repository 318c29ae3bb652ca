#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# Each option of run_tests.sh has its effect, and none is silently lost.
# cost: 50
. "$(dirname "$0")/../lib.sh"

radix=(--only '*radix*')

small()
{
	suite "$1" --kernel "$(small_kernel)" "${@:2}"
}

test_an_option_given_twice_adds_up_or_is_refused()
{
	small 1 --append pmu_fault=radix-dropped --append quiet "${radix[@]}"
	says "^# rerun: .* --append pmu_fault=radix-dropped --append quiet "
	for option in kernel kernel-tree compare programs results verdicts seed sweep timeout jobs cpus; do
		suite 2 --$option 1 --$option 2
		says "--$option is given twice, as '1' and as '2'"
	done
	refused 'shard is given twice' --shard 1/2 --shard 2/2
	refused 'cannot go with --as-pmu' --as-pmu power12 --require power12
	refused 'takes a core PMU' --as-pmu tsc
	suite 0 --seed 1 --seed 1 --list
}

test_an_option_without_effect_is_named()
{
	small 0 --group dummy --seed 5 --exhaustive
	says '--seed has no effect with --group'
	says '--exhaustive has no effect'
	suite 4 --machine native --jobs 2 "${radix[@]}"
	says '--jobs has no effect'
	refused 'takes no --cpus' --machine native --cpus 2
	suite 2 --expect power-sdar-mode-merged
	says 'goes with --strict'
}

test_append_reaches_the_kernel_or_fails()
{
	suite 2 --append "$(printf '%01801d' 0)"
	says 'at most 1800 bytes'
	qemu_with -append console=hvc0
	small 2 --append mitigations=off "${radix[@]}"
	says "^not ok 1 boot: the kernel's command line lacks the text of --append"
}

test_cpus()
{
	new_kit
	in_guest --cpus 3 <<<'nproc'
	says '^3$'
	small 2 --cpus 2 --append nr_cpus=1 "${radix[@]}"
	says 'started 1 of the 2 CPUs'
}

test_seed_and_sweep_choose_the_groups()
{
	small 0 --only 'random*' --sweep 50 --seed 1 --verdicts one
	small 0 --only 'random*' --sweep 50 --verdicts default
	small 0 --only 'random*' --sweep 50 --seed 2 --verdicts two
	[ "$(wc -l <two)" -eq 50 ]
	cmp one default
	not cmp -s one two
}

test_exhaustive_asks_every_sibling()
{
	small 0 --only 'libpfm*' --shard 1/500
	says '\([0-9]{1,2} groups\)'
	small 0 --only 'libpfm*' --shard 1/500 --exhaustive
	says '\([0-9]{4} groups\)'
}

test_jobs_check_the_coverage_of_the_whole_sweep()
{
	small 0 --only 'random*' --jobs 3 --sweep 5000 --results r
	says '^  ok 3 each rule was seen both refusing and accepting$' r/results.ktap
	ends_with ' 0 skipped$'
	small 1 --only 'random*' --shard 1/5000 --append pmu_fault=driver-refuses-bhrb
	says 'never agreed on an acceptance by the rule bhrb_needs_ebb'
	lacks 'never agreed .* radix_scope_qual'
}

test_fail_fast_stops_and_names_what_it_left()
{
	small 1 --append pmu_fault=radix-dropped "${radix[@]}" --only '*sweep*' --sweep 9999999 --fail-fast
	says '^Not run, and counted as skipped: .*systematic_sweep_test$'
}

test_cpu_wide()
{
	small 0 --group r800000000001001e:De --cpu-wide
	says 'CPU-wide  kernel: member 1 refused'
}

test_strict_fails_on_each_known_defect_but_those_expected()
{
	local line

	set -- --machine power9 --only '*l2l3_pmc4*'
	small 0 "$@"
	small 1 "$@" --strict --expect power9-partner-not-required --results r
	says '^not ok [0-9]+ an alternative is found beside two L2/L3 events \(per task\)$'
	says '^# defect: +power9-partner-blocks-alternatives'
	says '^  XFAIL power9-partner-not-required: '
	says 'failures="2"' r/junit.xml
	line=$(sed -n 's/^# rerun: *//p' out | head -n 1)
	run 1 sh -c "$line"
	small 0 "$@" --strict --expect ' POWER9-partner-not-required, power9-partner-blocks-alternatives'
	small 0 --strict "${radix[@]}"
	suite 2 --strict --expect power9-partner
	says "unknown defect 'power9-partner'.* power9-partner-not-required"
}

test_groups_that_go_unanswered_fail()
{
	new_kit
	add_script ask_groups <<<'echo "= 1 0"'
	small 1 --programs kit --group r1e --group r2
	says 'reported 1 of its 2 cases'
}

run_suite "$@"
