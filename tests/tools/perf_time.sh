#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# perf_time.sh FILE
# For a guest. Each line of FILE is a name, and then options of perf stat. Beside a pinned cycles
# event, as the NMI watchdog is, it prints for each line
#   perf: NAME STATUS EVENTS_WITHOUT_TIME
set -f
if [ "$1" != --held ]; then
	exec perf stat -o /dev/null -a -e cycles:D "$0" --held "$1"
fi

# count OPTIONS BLOCKS: works on each CPU, since a hybrid's events count on only one kind.
count()
{
	: >counts
	# shellcheck disable=SC2086,SC2016 # the words of the options; and for the inner shell
	${PERF:-perf} stat -x ';' -o counts $1 sh -c 'for cpu in $(seq $(nproc)); do
		taskset -c $((cpu - 1)) dd if=/dev/zero of=/dev/null count=$0 2>/dev/null; done' "$2"
	status=$?
	without=$(awk -F ';' '$3 != "" { events++; without += $1 ~ /^</ || !$4 }
		END { print events ? without : "all" }' counts)
}

while read -r name options; do
	# Groups take turns at each tick, and how much work outlasts a round depends on the host.
	for blocks in 4000 40000 400000; do
		count "$options" $blocks
		[ "$without" != 0 ] || break
	done
	echo "perf: $name $status $without"
done <"$2"
