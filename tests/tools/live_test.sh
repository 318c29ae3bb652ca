#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Runs in a POWER10 guest: pmu-group without --pmu, and with --live.

number=0

# expect NAME STATUS PATTERN COMMAND...
expect()
{
	name=$1 wanted=$2 pattern=$3
	shift 3
	output=$("$@" 2>&1)
	status=$?
	number=$((number + 1))
	# shellcheck disable=SC2254 # it is a pattern
	case $status:$output in
	$wanted:*$pattern*) echo "ok $number $name" ;;
	*) printf '# exit %s: %s\nnot ok %s %s\n' $status "$output" $number "$name" ;;
	esac
}

echo 'TAP version 13'
echo '# pmu: power10'
echo 1..8
expect 'the PMU is detected' 0 '0x100f0 (libpfm4)*PMC1' /pmu-group check power10::PM_CYC
expect 'an accepted group runs' 0 'on power10*every member opened, and the group was scheduled' \
	/pmu-group check --live '{r14242,r24242,cycles}'
expect 'so does a CPU-wide one' 0 '"live":{"accepted":true,"opened":2,"errno":null,"scheduled":true' \
	/pmu-group check --live --json --cpu-wide '{r14242,r24242}'
expect 'the kernel refuses too' 1 'live:     member 2 refused with EINVAL' \
	/pmu-group check --live '{r14242,r200fc}'
expect 'a rival starves a group' 1 'every member opened, but the group was not scheduled in' \
	/hold_group r100fc:D '/pmu-group check --live r100f0'
expect 'a rival evicts a pinned group' 1 'not scheduled: it is pinned' \
	/hold_group r100fc:D '/pmu-group check --live r100f0:D'
expect 'a group beside it runs' 0 'was scheduled' \
	/hold_group r100fc:D '/pmu-group check --live r200f0'
expect 'another PMU is not asked' 2 'needs a power9 PMU' /pmu-group check --live --pmu power9 r1e
