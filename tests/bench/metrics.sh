#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# metrics.sh [MACHINE...]
# Sets split -M beside the groups that real perf makes in a guest, for every metric group.
set -euo pipefail
export LC_ALL=C
. "$(dirname "$0")/../lib.sh"
. "$root/tests/tools/pmu-group-lib.sh"

command=$(tool pmu-group native)
time_limit=7200
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# row MACHINE GROUP: name, microseconds, our groups and bound, perf's predicted groups, and the
# metrics with two core events or more: all, whole with us, whole with perf, and whole with us but for
# the pinned topdown events.
row()
{
	local start=${EPOCHREALTIME/./}

	or_refused "$command" split --pmu "$1" -M "$2" --json >plan 2>/dev/null
	echo -n "$2 $((${EPOCHREALTIME/./} - start)) $(jq -r '"\(.groups | length) \(.lower_bound)"' plan) "
	echo -n "$(predicted_groups "$1" -M "$2") "
	or_refused "$command" check --pmu "$1" -M "$2" --json 2>/dev/null | jq -rs --slurpfile plan plan '
		def name: ascii_downcase | sub(".*name=(?<label>[^/]*)/.*"; "\(.label)") | sub("topdown.slots"; "slots");
		map(select(.accepted and (.never_runs | not)) | [.members[].event | name]) as $opened |
		$plan[0].metrics | map(select(.events | length > 1)) |
		[length, (map(select(.group)) | length),
			(map(select((.events | map(name)) as $events | any($opened[]; $events - . == []))) | length),
			(map(select(.beside_topdown)) | length)] | join(" ")'
}

[ $# -gt 0 ] || set -- power10 x86-spr x86-zen4
for machine; do
	for group in $(metric_groups "$machine"); do
		row "$machine" "$group"
	done | awk '$3' >ours
	awk '{ print $1, "-M", $1 }' ours >asked
	ask_perf "$machine" asked
	# Where the guest lacks a PMU that a metric needs, perf gives up, and the prediction stands in.
	join ours asked.perf | awk -v machine="$machine" '
		function target(text, value, met) { printf "%-9s %-56s %8s  %s\n", machine, text, value, met ? "met" : "MISSED" }
		{
			ran = !$10 && !$12
			perf = ran ? $11 : $5
			measured += ran; foreseen += ran && $5 == $11; more += $3 > perf; minimal += $3 == $4
			ours += $3; perfs += perf; metrics += $6; whole += $7; perf_whole += $8; beside += $9
			slowest = $2 > slowest ? $2 : slowest
			if ($1 ~ /^(CPI|TopdownL[234]|PipelineL2)$/ || $3 > perf || perf != $5)
				printf "%-9s %s: %d groups, perf %d (predicted %d); of %d metrics, %d whole and %d beside topdown, perf %d\n", machine, $1, $3, perf, $5, $6, $7, $9, $8
			if ($1 == "CPI")
				target("groups for CPI: at most 16, or the minimum", $3, $3 <= 16 || $3 == $4)
		}
		END {
			printf "%-9s %d metric groups, %d proven minimal: %d groups, perf %d; of %d metrics, %d whole and %d beside topdown, perf %d\n",
				machine, NR, minimal, ours, perfs, metrics, whole, beside, perf_whole
			printf "%-9s perf ran %d of them, and made the predicted number of groups for %d\n", machine, measured, foreseen
			target("metric groups with more groups than perf: none", more, !more)
			target("seconds for the slowest: under 1", sprintf("%.2f", slowest / 1e6), slowest < 1e6)
		}'
done
