#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# pmu-group.sh [REPEATS]
# Measures pmu-group against its three speed targets. Rivals take turns, and medians count.
set -euo pipefail
export LC_ALL=C
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/tests/tools/pmu-group-lib.sh"

repeats=${1:-3}
nr_many=500000 nr_few=20000
command=$(built host)
json=$(tables power10)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# timed NAME COMMAND...: adds its microseconds to the file NAME.
timed()
{
	local name=$1 start=${EPOCHREALTIME/./}

	shift
	or_refused "$@" >/dev/null 2>errors || { cat errors >&2 && exit 2; }
	echo $((${EPOCHREALTIME/./} - start)) >>"$name"
}

median()
{
	sort -n "$1" | sed -n "$((($(wc -l <"$1") + 1) / 2))p"
}

# report TEXT UNIT VALUE TARGET: the last two are for awk, as in 3/2 and '<= 2'.
report()
{
	awk "BEGIN { value = $3
		printf \"%-62s %8.3f %-2s target %-7s %s\\n\", \"$1\", value, \"$2\", \"$4\",
			(value $4) ? \"met\" : \"MISSED\" }"
}

peak_kilobytes()
{
	or_refused /usr/bin/time -q -f %M -o peak "$command" check --pmu power10 --json --file "$1" >/dev/null
	cat peak
}

ask_kernel()
{
	timeout -k 5 600 "$root/run_tests.sh" --machine power10 --groups "$1" >asked &&
		grep -q "^$(wc -l <"$1") passed" asked || return 2
}

"$(built host seeded-groups)" power10 1 $nr_many raw >many
head -n $nr_few many >few
head -n 1 many >one
event_names power10 >names
timed warm-up ask_kernel one

for ((i = 0; i < repeats * 30; i++)); do
	timed perf perf --version
	timed raw "$command" check --pmu power10 '{r14242,r200fc}'
	timed named "$command" check --pmu power10 '{PM_CYC,PM_LD_REF_L1}'
done
for ((i = 0; i < repeats; i++)); do
	timed boot ask_kernel one
	timed kernel ask_kernel few
	timed bulk "$command" check --pmu power10 --json --file many
	timed split "$command" split --pmu power10 --events "$json" --file names
done

ours=$((nr_many * 1000000 / $(median bulk)))
kernel=$((nr_few * 1000000 / ($(median kernel) - $(median boot))))
echo "perf --version: $(median perf) us; a query on codes: $(median raw) us; on names: $(median named) us"
echo "check --file --json: $ours groups/s; the emulated kernel, less its boot: $kernel groups/s"
report 'one query on codes / perf --version' x "$(median raw) / $(median perf)" '<= 2'
report 'one query on names / perf --version' x "$(median named) / $(median perf)" '<= 2'
report 'check --file --json / the emulated kernel' x "$ours / $kernel" '>= 30'
report "peak memory on $nr_many groups / on $nr_few" x "$(peak_kilobytes many) / $(peak_kilobytes few)" '<= 1.2'
report "split of $(wc -l <names) POWER10 events" s "$(median split) / 1000000" '< 1'
