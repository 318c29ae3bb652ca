#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# Sweeps far longer than the default run's.
# cost: 100
. "$(dirname "$0")/../lib.sh"

test_random_groups_and_pairs_of_named_events()
{
	suite 0 --machine power9,power10 --kernel "$(small_kernel)" --only 'random*' --sweep 200000 --seed 2
	[ "$(grep -c '^ok .*(200000 groups)' out)" -eq 2 ]
	suite 0 --kernel "$(small_kernel)" --only 'libpfm*' --exhaustive --shard 1/4
	says '^ok +libpfm_sweep_test .*\([0-9]{6} groups\)'
}

run_suite "$@"
