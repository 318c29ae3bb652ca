#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# What pmu-group prints and predicts, against real perf on the real drivers, under QEMU.
# cost: 300
. "$(dirname "$0")/../lib.sh"
. "$root/tests/tools/pmu-group-lib.sh"

time_limit=1800
command=$(tool pmu-group native) || exit

# every_line_opens MACHINE LEAST_GROUPS: perf reads each -e by itself, so ten lines share a run.
every_line_opens()
{
	local group

	for group in $(metric_groups "$1"); do
		or_refused "$command" split --pmu "$1" -M "$group" --json 2>/dev/null
	done >plans
	jq -e -s 'all(.left_out == [])' plans >/dev/null
	jq -rs 'map(select(.groups != [])) | unique_by(.line) | range(0; length; 10) as $at | .[$at:$at + 10] |
		"\(map(.groups[] | select(any(test("^TSC$|^msr/") | not))) | length) -e \(map(.line) | join(" -e "))"' \
		plans >lines
	[ "$(awk '{ sum += $1 } END { print sum }' lines)" -ge "$2" ] || fail "there are fewer than $2 groups"
	ask_perf "$1" lines
	awk '{ print $1, 0, $1, 0 }' lines | diff - lines.perf
}

test_power10_counts_every_metric_group()
{
	every_line_opens power10 40
}

test_sapphire_rapids_counts_every_metric_group()
{
	every_line_opens x86-spr 150
}

test_zen4_counts_every_metric_group()
{
	every_line_opens x86-zen4 12
}

# foresees MACHINE OPTIONS...
foresees()
{
	local options

	for options in "${@:2}"; do
		echo "$(predicted_groups "$1" "perf stat $options true") $options"
	done >asked
	ask_perf "$1" asked
	awk '{ print $1, 0, $1, 0 }' asked | diff - asked.perf
}

test_check_foresees_the_groups_that_perf_makes()
{
	foresees power10 '-M IPC' '-M Translation' '-M Memory --metric-no-merge' '-M Memory --metric-no-group' \
		'-e {r14242,r200fc,cycles}:W,{r100fc,cycles}:W'
	foresees x86-spr '-M TopdownL2' '-M Flops' '-M tma_dram_bound --metric-no-threshold' \
		'-e slots,cycles,topdown-retiring,topdown-be-bound'
}

test_events_take_turns_for_the_shares_that_check_gives()
{
	local list='r100fc,r100f8,r200fc,{r1001e,r300f0},r400f0:D'

	on power10 0 check --json -e "$list"
	jq '.members[].share * 100' out >predicted
	suite 0 --exec "perf stat -x' ' -e '$list' dd if=/dev/zero of=/dev/null bs=4k count=400000"
	awk '$2 ~ /^r[0-9a-f]+(:D)?$/ { print $4 }' out | paste predicted - >shares
	[ "$(wc -l <shares)" -eq 6 ]
	awk '$2 == "" || ($1 - $2) ^ 2 > 100 { print "predicted", $1, "but measured", $2; bad = 1 } END { exit bad }' shares
}

run_suite "$@"
