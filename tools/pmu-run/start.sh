#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Builds pmu-run if it is stale, and runs it. run_tests.sh comes here.
set -u

PMU_HOME=$(cd "$(dirname "$0")" && pwd)
export PMU_HOME
# Inside a kernel tree, that is the kernel to test.
[ ! -f "$PMU_HOME/../../Kconfig" ] || export KERNEL_TREE="${KERNEL_TREE:-${PMU_HOME%/*/*}}"

# timeout gives the build a process group, and passes on to all of it the signal of our death.
built=$(exec setpriv --pdeathsig TERM timeout 0 "$PMU_HOME/vm/build.sh" runner native </dev/null) &&
	exec "$built/pmu-run" "$@"

# Anything below 128 would tell git bisect something about the kernel.
for word; do
	[ "$word" != --bisect ] || exit 128
done
exit 2
