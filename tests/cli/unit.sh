#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# Builds and runs tests/unit, and prints their cases as one list.
# cost: 30
set -euo pipefail
. "$(dirname "$0")/../lib.sh"

mkdir -p "$root/build/unit"
ln -sfn "$("$root/scripts/fetch-linux.sh" framework)" "$root/build/unit/framework"
MAKEFLAGS='' make -s -r -j"$(nproc)" -C "$pmu" -f "../../../../tests/unit/rules.mk" \
	KSELFTEST_DIR=../../../../build/unit/framework/tools/testing/selftests unit

for source in "$root"/tests/unit/*_test.c; do
	name=$(basename "$source" .c)
	"$root/build/unit/unit-$name" 2>&1 || echo "not ok 0 $name exits with status 0"
done | awk '
	/^(not )?ok / { sub(/ok [0-9]+/, "ok " ++count); print; next }
	!/^(TAP|1\.\.|# (Starting|Totals|PASSED| +RUN| +OK))/ { print }
	END { print "1.." count }'
