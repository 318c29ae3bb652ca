#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# event-table.sh PMU [TREE]
# Has pmu-group print a PMU's events from perf's JSON in TREE, or else from the packaged source.
# Prints the path of a file that is named after its contents; or nothing, if there is no table to be had.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
. "$here/cache.sh"

go_on_without()
{
	say "Going on without perf's table of events: the tests that need it will skip"
	echo && exit
}

folder=${2:+$2/tools/perf/pmu-events/arch}
[ -d "$folder" ] || folder=
if [ -d "$here/../../pmu-group" ]; then
	# The tables that a checkout's pmu-group has are its user's choice, and may be of any Linux.
	program=$("$here/need.sh" jansson && "$here/build.sh" pmu-group native --keep-tables)/pmu-group || go_on_without
	[ -n "$folder" ] || folder=$("$here/fetch.sh" events 2>/dev/null) || folder=
else
	program=$(command -v pmu-group) || go_on_without
fi

mkdir -p "$cache/tables" || die "cannot create $cache/tables"
new=$cache/tables/new.$$
trap 'rm -f "$new"' EXIT
"$program" table --pmu "$1" ${folder:+"$folder"} >"$new" || { [ -z "$folder" ] && go_on_without; } || exit 2
table=$cache/tables/$1-$(sha256sum <"$new" | head -c 12).events
mv "$new" "$table"
echo "$table"
