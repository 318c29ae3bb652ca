#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# Each patch of docs/patches, on Debian's newest source, fixes its one defect and runs in full.
# cost: 1200
. "$(dirname "$0")/../lib.sh"
. "$root/tests/tools/tree-lib.sh"

test_each_fix_shows_as_intended()
{
	local patch defect

	debian_suite=${DEBIAN_NEWEST:-experimental} git_tree
	for patch in "$root"/docs/patches/*.patch; do
		defect=$(sed -n 's/^pmu-selftests knows this as \(.*\)\.$/\1/p' "$patch")
		"$tree/scripts/checkpatch.pl" --no-tree --ignore UNKNOWN_COMMIT_ID "$patch"
		in_tree apply "$patch"
		review 1
		sums_up "XFAIL turns to XPASS: $defect "
		! grep 'turns to' out | grep -vE "XFAIL turns to XPASS: $defect( |\$)" || fail 'something else turned'
		sums_up 'Result: no failure, but changes in behaviour; every changed line of code ran'
		# The manual shows the first. Counts move with the sweeps, so they are left out.
		[[ $patch != */0001-* ]] || ! sed -n '/^group:/,/^defect:/p' out | grep -vxFf "$root/docs/reviewing.md" ||
			fail 'docs/reviewing.md lacks those lines'
		in_tree commit -qam "$defect"
	done
}

run_suite "$@"
