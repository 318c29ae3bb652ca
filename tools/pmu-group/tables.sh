#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# tables.sh PROGRAM FROM TO
# Copies perf's tables of the CPUs that pmu-group describes from a pmu-events/arch, and has it write
# each CPU's events in a form that it can read in a millisecond.
set -eu

rm -rf "$3.new"
for folder in $("$1" --help | sed -n 's/^Their folders in perf: //p'); do
	[ -d "$2/$folder" ] || continue
	arch=${folder%%/*}
	mkdir -p "$3.new/$folder"
	cp "$2/$folder"/*.json "$3.new/$folder"
	cp -f "$2/$arch/mapfile.csv" "$3.new/$arch"
	"$1" table --pmu "$folder" "$2/$folder" >"$3.new/$folder/events"
done
chmod -R u+w,a+rX "$3.new"
rm -rf "$3"
mv "$3.new" "$3"
