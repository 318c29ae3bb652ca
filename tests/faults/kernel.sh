#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# kernel.sh LIST
# Plants the faults of LIST.faults in a copy of Linux, builds it, and prints the image's path.
# The lists of one architecture share a kernel, unless one, or its machine, adds to its configuration.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
. "$here/../lib.sh"
arch=$(sed -n 's/^# programs: //p' "$here/$1.faults")

original=$("$scripts/fetch.sh" tree)
tree=$(copy_linux "faults-$arch")
exec 9>"$tree.inject"
flock 9
list=$tree/.faults
grep -lZx "# programs: $arch" "$here"/*.faults | xargs -0 cat >"$list"

# Files that had faults last time get their original back if they have none now.
touch "$tree/.planted"
awk '/^@/ { print $2 }' "$list" | sort -u - "$tree/.planted" -o "$tree/.planted"
while read -r file; do
	awk -v file="$file" -f "$here/inject.awk" "$list" "$original/$file" >"$tree/.new"
	cmp -s "$tree/.new" "$tree/$file" || mv "$tree/.new" "$tree/$file"
done <"$tree/.planted"

machine=$(awk '/^[a-z]/ && $2 != "-" { print $2; exit }' "$here/$1.faults")
sed -n 's/^# config: //p' "$here/$1.faults" >"$tree/.fragment"
set --
[ ! -s "$tree/.fragment" ] || set -- --config "$tree/.fragment"
build_kernel "$machine" "$tree" "$@" 9>&-
