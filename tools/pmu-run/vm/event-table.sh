#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# event-table.sh PMU [TREE]
# Has pmu-group print a PMU's events from perf's JSON in TREE, or else from the packaged source.
# Prints the path of a file that is named after its contents; or nothing, without pmu-group.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
. "$here/cache.sh"

if [ -d "$here/../../pmu-group" ]; then
	program=$("$here/build.sh" pmu-group native)/pmu-group
else
	program=$(command -v pmu-group) || { echo && exit; }
fi
folder=${2:+$2/tools/perf/pmu-events/arch}
[ -d "$folder" ] || folder=

mkdir -p "$cache/tables" || die "cannot create $cache/tables"
new=$cache/tables/new.$$
trap 'rm -f "$new"' EXIT
"$program" table --pmu "$1" ${folder:+"$folder"} >"$new" || exit 2
table=$cache/tables/$1-$(sha256sum <"$new" | head -c 12).events
mv "$new" "$table"
echo "$table"
