# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# What the suites of pmu-group share. Sourced after tests/lib.sh.

# tables [POWER_PMU]: prints the folder of perf's JSON.
tables()
{
	echo "$("${vm:?}/fetch.sh" events)${1:+/powerpc/$1}"
}

event_names()
{
	jq -r '.[].EventName // empty' "$(tables "$1")"/*.json
}

# or_refused COMMAND...: succeeds on exit status 0 or 1.
or_refused()
{
	"$@" || [ $? -eq 1 ]
}
