#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Writes the patch that adds the suite to a kernel tree, signed off with your git identity, to
# build/pmu-selftests.patch. It goes to standard output too, unless that is a terminal.
set -eu
. "$(dirname "$0")/common.sh"

need git git
author=$(git -C "$root" var GIT_AUTHOR_IDENT) || die "git needs your name and address to sign off"
name=${author%% <*}
address=${author#*<}
export GIT_AUTHOR_NAME="$name" GIT_AUTHOR_EMAIL="${address%%>*}"
export GIT_COMMITTER_NAME="$name" GIT_COMMITTER_EMAIL="$GIT_AUTHOR_EMAIL"
export GIT_CONFIG_GLOBAL=/dev/null

scratch_folder
copy_selftests "$scratch"
cd "$scratch"
git init -q -b main
git add tools/testing/selftests/Makefile
git commit -qm base
sed -i '/^TARGETS += power_supply$/i TARGETS += pmu' tools/testing/selftests/Makefile
git add tools/testing/selftests/Makefile tools/testing/selftests/pmu
git commit -qs -F - <<'END'
selftests/pmu: test the group constraints of PMU drivers

perf_event_open() must refuse a group that the hardware cannot count
together, and accept every other. A driver that gets this wrong gives
silently wrong counts or a bare EINVAL.

Check that with rows of literal expectations, with sweeps against a model
of each PMU's counters and shared fields, and by reading back what the
driver programmed. The tests run natively, or through run_tests.sh on a
kernel booted under QEMU.
END
mkdir -p "$root/build"
git format-patch -1 --stdout --no-signature >"$root/build/pmu-selftests.patch"
[ -t 1 ] || cat "$root/build/pmu-selftests.patch"
say "Wrote build/pmu-selftests.patch"
