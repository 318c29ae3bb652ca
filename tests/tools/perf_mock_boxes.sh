#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# perf_mock_boxes.sh LINE
# For a guest. Has perf count LINE on a mock sysfs with four boxes of uncore_cha, whose events are all cpu-clock.
# Prints for each event "perf: NAME N", where N is its count over that of one box.
set -e
sys=$(mktemp -d)
trap 'rm -r "$sys"' EXIT
mkdir -p "$sys/devices" "$sys/bus/event_source/devices"
ln -s /sys/devices/system "$sys/devices"
for box in 0 1 2 3; do
	pmu=$sys/bus/event_source/devices/uncore_cha_$box
	mkdir -p "$pmu/format"
	echo 1 >"$pmu/type"
	echo 0 >"$pmu/cpumask"
	# The software PMU ignores these two words.
	echo config1:0-63 >"$pmu/format/umask"
	echo config2:0-63 >"$pmu/format/event"
done
# shellcheck disable=SC2086 # it may be a loader and its options
SYSFS_PATH=$sys ${PERF:-perf} stat -x ';' -a -e "$1" sleep 2 2>&1 | awk -F ';' '
	$3 == "duration_time" { duration = $1; next }
	$3 != "" { names[++count] = $3; counts[count] = $1 }
	END { for (i = 1; i <= count; i++) printf "perf: %s %.0f\n", names[i], counts[i] / duration }'
