#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Builds pmu-run if it is stale, and runs it. run_tests.sh comes here.
set -u

PMU_HOME=$(cd "$(dirname "$0")" && pwd)
export PMU_HOME
# Inside a kernel tree, that is the kernel to test.
[ ! -f "$PMU_HOME/../../Kconfig" ] || export KERNEL_TREE="${KERNEL_TREE:-${PMU_HOME%/*/*}}"

# stop SIGNAL: ends the build, and then ourselves.
# shellcheck disable=SC2317 # the traps call it
stop()
{
	kill "$build"
	wait "$build"
	rm -f "$answer"
	trap - "$1"
	kill -s "$1" $$
}

# A shell runs no trap while it waits for a command in the foreground. timeout, with no limit,
# passes a signal on to make and the compilers.
answer=$(mktemp) || exit 2
timeout 0 "$PMU_HOME/vm/build.sh" runner native >"$answer" &
build=$!
trap 'stop HUP' HUP
trap 'stop INT' INT
trap 'stop TERM' TERM
wait "$build"
read -r built <"$answer"
rm -f "$answer"
[ -z "$built" ] || exec "$built/pmu-run" "$@"

# Anything below 128 would tell git bisect something about the kernel.
for word; do
	[ "$word" != --bisect ] || exit 128
done
exit 2
