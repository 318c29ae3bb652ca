#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# The default run, many times, beside 16 busy processes.
# cost: 4000
. "$(dirname "$0")/../lib.sh"

test_thirty_default_runs_pass()
{
	suite 0 --only '*radix*'
	for _ in {1..16}; do
		timeout 10000 sh -c 'while :; do :; done' &
	done
	# shellcheck disable=SC2046 # a list of words
	trap 'kill $(jobs -p)' EXIT
	for _ in {1..30}; do
		time_limit=900 suite 0
		ends_with ' 0 failed, 0 skipped$'
	done
}

run_suite "$@"
