#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# The quick form of `make faults`, for POWER.
# cost: 250
. "$(dirname "$0")/../lib.sh"

test_no_power_fault_survives()
{
	JOBS=1 time_limit=3000 run 0 "$root/tests/faults/run.sh" --quick power
	says '^1[0-9]{2} faults, 0 survived$'
}

run_suite "$@"
