#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# perf_groups.sh FILE
# For a guest. Each line of FILE is a name, and then options of perf stat. For each it prints
#   perf: NAME STATUS GROUPS UNSUPPORTED
# with the groups of core events that stay open, and the events that perf could not open.

# perf's metrics depend on the NMI watchdog and on SMT. It finds both on, as on a usual x86 machine.
if [ "$(uname -m)" = x86_64 ]; then
	for file in /proc/sys/kernel/nmi_watchdog /sys/devices/system/cpu/smt/active; do
		mount -t tmpfs none "${file%/*}" && echo 1 >$file || exit
	done
fi
set -f
while read -r name options; do
	# shellcheck disable=SC2086 # the words of the options
	{ perf stat -vv $options true 2>&1; echo "status $?"; } | awk -v name="$name" '
		$1 == "perf_event_attr:" { type = 0 }
		$1 == "type" { type = $2 }
		# When a weak group fails, its members open again under the same numbers.
		$1 == "sys_perf_event_open:" && $(NF - 1) == "=" {
			leader[$NF] = $7 == -1 ? $NF : $7
			core[$NF] = type == 0 || type == 3 || type == 4
		}
		/<not supported>/ { unsupported++ }
		END {
			for (fd in leader)
				if (core[fd] && !seen[leader[fd]]++)
					groups++
			print "perf:", name, $2, groups + 0, unsupported + 0
		}'
done <"$1"
