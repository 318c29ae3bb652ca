# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# What the suites of pmu-group share. Sourced after tests/lib.sh.

# built VARIANT [PROGRAM]: prints its path.
built()
{
	"${root:?}/scripts/build-pmu-group.sh" "$@"
}

# tables PMU: prints the folder of perf's JSON.
tables()
{
	echo "$("$root/scripts/fetch-linux.sh" framework)/tools/perf/pmu-events/arch/powerpc/$1"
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
