#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# The quick form of `make faults`, for POWER.
# cost: 250
. "$(dirname "$0")/../lib.sh"

test_every_fourth_power_fault_is_caught()
{
	local names

	names=$(awk '/^[a-z]/ && $2 != "-" && ++count % 4 == 0 { print $1 }' "$root/tests/faults/power.faults")
	JOBS=1 time_limit=3000 run 0 "$root/tests/faults/run.sh" --quick --only "^(${names//$'\n'/|})$" power
	says "^$(wc -l <<<"$names") faults, 0 survived$"
}

slow_no_power_fault_survives()
{
	JOBS=1 time_limit=3000 run 0 "$root/tests/faults/run.sh" --quick power
	says '^1[0-9]{2} faults, 0 survived$'
}

run_suite "$@"
