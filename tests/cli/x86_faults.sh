#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# The quick form of `make faults`, for x86.
# cost: 60
. "$(dirname "$0")/../lib.sh"

test_no_x86_fault_survives()
{
	JOBS=1 time_limit=3000 run 0 "$root/tests/faults/run.sh" --quick x86
	says "^$(grep -c '^[a-z]' "$root/tests/faults/x86.faults") faults, 0 survived$"
}

run_suite "$@"
