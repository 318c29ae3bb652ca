#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Runs the PMU selftests. Where there is a pmu-run, that does it, natively or under QEMU: see
# --help. Without one, this runs the programs that are built here.
set -u

# A build needs somewhere to send its messages.
true 9>&2 || exec 2>/dev/null

here=$(dirname "$(readlink -f "$0")")
# How the rerun: line of a failure calls us.
export PMU_COMMAND="$0"

[ ! -x "$here/pmu-run" ] || exec "$here/pmu-run" "$@"
[ ! -x "$here/../../../pmu-run/start.sh" ] || exec "$here/../../../pmu-run/start.sh" "$@"

usage="Usage: $0 [--machine native] [--only GLOB] [--seed S] [--sweep N] [--list]"
only='*' list=
while [ $# -gt 0 ]; do
	case $1,${2+given} in
	--help,*) echo "$usage" && exit ;;
	--list,*) list=yes && shift && continue ;;
	--machine,given) [ "$2" = native ] ;;
	--only,given) [ "$only" = '*' ] && only=$2 ;;
	--seed,given) export PMU_SEED="$2" ;;
	--sweep,given) export PMU_SWEEP="$2" ;;
	*) false ;;
	esac || { printf '%s\n' "$1 ${2:-} needs tools/pmu-run" "$usage" >&2 && exit 2; }
	shift 2
done

passed=0 failed=0 skipped=0
for program in "$here"/*_test; do
	# shellcheck disable=SC2254 # it is a pattern
	case ${program##*/} in
	$only) [ -x "$program" ] || continue ;;
	*) continue ;;
	esac
	if [ -n "$list" ]; then
		echo "${program##*/}"
	else
		echo "# ${program##*/}" && PMU_RERUN=$0 "$program"
	fi
	case $? in
	0) passed=$((passed + 1)) ;;
	4) skipped=$((skipped + 1)) ;;
	*) failed=$((failed + 1)) ;;
	esac
done
if [ $((passed + failed + skipped)) -eq 0 ]; then
	echo "No program in $here matches '$only'. Run make there first." >&2
	exit 2
fi
[ -n "$list" ] || echo "programs: $passed passed, $failed failed, $skipped skipped" || exit 2
[ $failed -eq 0 ] || exit 1
[ $passed -gt 0 ] || exit 4
