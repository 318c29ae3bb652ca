#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# Builds and runs tests/unit, and prints their cases as one list.
# cost: 30
set -euo pipefail
. "$(dirname "$0")/../lib.sh"

built=$("$vm/build.sh" unit unit)

# Puts the rows of each program to the model. Every described PMU must have some.
audit_rows()
{
	local source name

	for source in $(cd "$pmu" && grep -l '^CASES_MAIN' ./*_tests/*.c); do
		(exec -a "$(basename "$source" .c)" "$built/audit-rows") >>"$built/audit.log" ||
			{ grep -v '^audited' "$built/audit.log" && return 1; }
	done
	for name in $("$(pmu_group)" list --pmus); do
		[[ $name == p5* ]] || grep -qx "audited $name" "$built/audit.log" ||
			{ echo "# $name has no rows" && return 1; }
	done
}

for source in "$root"/tests/unit/*_test.c; do
	name=$(basename "$source" .c)
	"$root/build/unit/unit-$name" 2>&1 || echo "not ok 0 $name exits with status 0"
done | awk '
	/^(not )?ok / { sub(/ok [0-9]+/, "ok " ++count); print; next }
	!/^(TAP|1\.\.|# (Starting|Totals|PASSED| +RUN| +OK))/ { print }
	END { print "1.." count }'
