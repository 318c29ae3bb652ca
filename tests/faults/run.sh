#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# run.sh [--quick] [--only REGEX] [LIST...]
# Runs the default suite against each planted fault, and prints which programs caught it. Fails on
# a survivor, and on a POWER program that no fault trips. --quick stops each at its first catch.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
. "$here/../lib.sh"

quick='' only=.
while [[ ${1:-} == --* ]]; do
	case $1 in
	--quick) quick=--fail-fast ;;
	--only) only=$2 && shift ;;
	*) echo "usage: $0 [--quick] [--only REGEX] [LIST...]" >&2 && exit 2 ;;
	esac
	shift
done
[ $# -gt 0 ] || set -- "$here"/*.faults

logs=$(mktemp -d)
trap 'rm -rf "$logs"' EXIT
new_qemu=$("$vm/fetch.sh" qemu)

# attempt NUMBER MACHINE [OPTION...]: runs the suite, and sets $status and $catchers.
attempt()
{
	status=0
	# POWER10 gets the QEMU that users have; the blacklist, Power11 and MMCR3 need the newer one.
	[ "$2" = power10 ] || export QEMU_PPC64=$new_qemu
	"$root/run_tests.sh" --machine "$2" --kernel "$image" --append "pmu_fault=$1" \
		--programs "$programs" --timeout 60 ${quick:+"$quick"} "${@:3}" >"$log" 2>&1 || status=$?
	catchers=$(sed -En 's/^FAIL +([a-z0-9_]+)_test .*/\1/p' "$log" | xargs)
	# A loaded host can make any program late, so that alone is no catch.
	[ "$status" -eq 1 ] && grep -a '^not ok' "$log" | grep -aEqv ': (timed out|the kernel hung)' ||
		catchers=
}

# try NUMBER NAME MACHINE: prints a row of the table. Number 0 is the kernel without a fault.
try()
{
	local log=$logs/$list-$1-$3 last_catch=${image%/*}/caught-$2 status catchers=''

	if [ "$1" -eq 0 ]; then
		attempt 0 "$3"
		[ "$status" -eq 0 ] && return
		cat "$log" >&2
		echo "the kernel without a fault fails on $3" >&2
		return 1
	fi
	# The quick form starts with the program that caught the fault last time.
	if [ -n "$quick" ] && [ -s "$last_catch" ]; then
		attempt "$1" "$3" --only "$(<"$last_catch")_test"
	fi
	[ -n "$catchers" ] || attempt "$1" "$3"
	[ -z "$catchers" ] || echo "${catchers%% *}" >"$last_catch"
	printf '%-34s %-10s %s\n' "$2" "$3" "${catchers:-SURVIVED (exit $status)}" | tee -a "$logs/table"
}
export -f attempt try
export root logs new_qemu quick list image programs

printf '%-34s %-10s %s\n' fault machine 'caught by'
for list; do
	list=$(basename "$list" .faults)
	image=$("$here/kernel.sh" "$list")
	programs=$("$vm/build.sh" programs "$(sed -n 's/^# programs: //p' "$here/$list.faults")")
	awk -v only="$only" '/^[a-z]/ && ++number && $1 ~ only && $2 != "-" {
		if (!seen[$2]++)
			print 0, "none", $2
		print number, $1, $2
	}' "$here/$list.faults" | xargs -r -n 3 -P "${JOBS:-$(nproc)}" bash -c 'try "$@"' -
done

survivors=$(grep -c SURVIVED "$logs/table" || true)
echo "$(wc -l <"$logs/table") faults, $survivors survived"
untripped=0
if [ -z "$quick" ] && [ "$only" = . ] && [[ $* == *power* ]]; then
	for program in $("$root/run_tests.sh" --machine power10 --list); do
		grep -Eq " power[0-9]+ .*\b${program%_test}\b" "$logs/table" && continue
		echo "no fault trips $program"
		untripped=1
	done
fi
[ "$survivors" -eq 0 ] && [ $untripped -eq 0 ]
