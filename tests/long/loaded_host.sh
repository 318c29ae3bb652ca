#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# The default run, many times, while every core of the host has other work.
# cost: 900
. "$(dirname "$0")/../lib.sh"

test_thirty_default_runs_pass()
{
	for _ in $(seq "$(nproc)"); do
		timeout 3000 sh -c 'while :; do :; done' &
	done
	# shellcheck disable=SC2046 # a list of words
	trap 'kill $(jobs -p)' EXIT
	for _ in {1..30}; do
		suite 0
		ends_with ' 0 failed, 0 skipped$'
	done
}

run_suite "$@"
