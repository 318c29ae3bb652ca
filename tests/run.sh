#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# run.sh [--long] [SUITE...]
# Runs the suites in tests/cli, or tests/long, one for each core at a time, and totals them.
set -u
cd "$(dirname "$0")/.." || exit 2
folder=tests/cli
[ "${1:-}" != --long ] || { folder=tests/long && shift; }
logs=build/check
rm -rf $logs
mkdir -p $logs

run_one()
{
	local log=$logs/$1.ktap

	SECONDS=0
	"$folder/$1.sh" >"$log" 2>&1
	local status=$? plan results

	plan=$(sed -n 's/^1\.\.//p' "$log" | head -n 1)
	results=$(grep -acE '^(not )?ok ' "$log")
	if [ "${plan:-0}" -eq 0 ] || [ "$plan" -ne "$results" ] ||
		{ [ $status -ne 0 ] && ! grep -aq '^not ok ' "$log"; }; then
		echo "not ok $((results + 1)) the suite broke off, with status $status" >>"$log"
	fi
	flock $logs sed "s/^/$1: /; \$a $1: took ${SECONDS}s" "$log"
}
export -f run_one
export logs folder

suites=("$@")
if [ $# -eq 0 ]; then
	# A line "# cost: N" says roughly how many seconds a suite takes. The longest start first.
	mapfile -t suites < <(grep -H '^# cost: ' $folder/*.sh | sort -t' ' -k3,3nr |
		sed 's|.*/||; s|\.sh:.*||')
	set -- "$folder"/*.sh
	[ ${#suites[@]} -eq $# ] || { echo "each suite needs one '# cost:' line" >&2 && exit 2; }
fi

printf '%s\n' "${suites[@]}" | xargs -P "$(nproc)" -I{} bash -c 'run_one {}'

passed=$(cat $logs/*.ktap | grep -a '^ok ' | grep -avc '# SKIP')
failed=$(cat $logs/*.ktap | grep -ac '^not ok ')
skipped=$(cat $logs/*.ktap | grep -ac '^ok .*# SKIP')
[ "$failed" -eq 0 ] || grep -a '^not ok ' $logs/*.ktap
echo "$passed passed, $failed failed, $skipped skipped" | tee $logs/totals
[ "$failed" -eq 0 ] && [ "$passed" -gt 0 ]
