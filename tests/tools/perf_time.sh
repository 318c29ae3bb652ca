#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# perf_time.sh FILE
# For a guest. Each line of FILE is a number of groups, and then options of perf stat. Beside a pinned
# cycles event, as the NMI watchdog is, it prints for each line
#   perf: GROUPS STATUS EVENTS_WITH_TIME EVENTS_WITHOUT
set -f
if [ "$1" != --held ]; then
	exec perf stat -o /dev/null -a -e cycles:D "$0" --held "$1"
fi
while read -r groups options; do
	# Groups take turns at each tick. On every CPU, a hybrid's two kinds, this outlasts two rounds.
	work="for cpu in \$(seq $(nproc)); do taskset -c \$((cpu - 1)) dd if=/dev/zero of=/dev/null count=$((groups * 400)); done"
	# shellcheck disable=SC2086 # the words of the options
	${PERF:-perf} stat -x ';' -o counts $options sh -c "$work 2>/dev/null"
	awk -F ';' -v start="perf: $groups $?" '
		$3 != "" { if ($1 ~ /^</ || !$4) without++; else with++ }
		END { print start, with + 0, without + 0 }' counts
	: >counts
done <"$2"
