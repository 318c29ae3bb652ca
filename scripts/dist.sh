#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# dist.sh ARCH
# Packs the static programs and the runner for a machine that has no compiler.
set -eu
. "$(dirname "$0")/common.sh"

built=$("$vm/build.sh" programs "$1")
name=pmu-selftests-${built##*/}
scratch_folder
copy_programs "$built" "$scratch/$name"
copy_runner "$scratch/$name"
echo "${built##*/}" >"$scratch/$name/architecture"
cp "$root/LICENSE" "$scratch/$name"
chmod -R a+rX "$scratch/$name"
tar -czf "$scratch/tarball" --owner=0 --group=0 -C "$scratch" "$name"
mv "$scratch/tarball" "$root/build/$name.tar.gz"
echo "build/$name.tar.gz"
