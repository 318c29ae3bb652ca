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

# on PMU STATUS COMMAND ARGUMENT...
on()
{
	run "$2" "${command:?}" "$3" --pmu "$1" "${@:4}"
}

# is TEXT: the whole output.
is()
{
	[ "$(cat out)" = "$1" ] || fail "the output is not: $1"
}

# json FILTER: holds for the list of all objects in the output.
json()
{
	jq -es "$1" out >/dev/null || fail "not true of the output: $1"
}

# table ENTRIES: makes the folder ./tables.
table()
{
	mkdir -p tables
	printf '[%s]' "$1" >tables/all.json
}
