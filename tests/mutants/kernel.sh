#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# kernel.sh SCOPE
# Builds a kernel with every mutant of SCOPE.scope, and prints the image's path. Their list is beside it.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
. "$here/../lib.sh"

scope=$here/$1.scope
read -r machine _ suite < <(sed -n 's/^# kernel: //p' "$scope")
tree=$("$root/tests/copy-linux.sh" "mutants-$1" "$suite")
exec 9>"$tree.mutate"
flock 9

new=$tree/.new
mkdir -p "$new"
cp "$here/mutant.h" "$new"
awk -v from="$("$scripts/fetch.sh" tree "$suite")" -v to="$new" -f "$here/mutate.awk" "$scope" >"$tree/.mutants"
for file in include/linux/mutant.h $(awk '/^@/ && !seen[$2]++ { print $2 }' "$scope"); do
	cmp -s "$new/${file##*/}" "$tree/$file" || mv "$new/${file##*/}" "$tree/$file"
done

image=$(build_kernel "$machine" "$tree" 9>&-)
cp "$tree/.mutants" "$image.mutants"
echo "$image"
