#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Builds pmu-run if it is stale, and runs it. run_tests.sh comes here.
set -u

PMU_HOME=$(cd "$(dirname "$0")" && pwd)
export PMU_HOME
# Inside a kernel tree, that is the kernel to test.
[ ! -f "$PMU_HOME/../../Kconfig" ] || export KERNEL_TREE="${KERNEL_TREE:-${PMU_HOME%/*/*}}"

built=$("$PMU_HOME/vm/build.sh" runner native) && exec "$built/pmu-run" "$@"

status=2 option=
for word; do
	# Anything below 128 would tell git bisect something about the kernel.
	[ "$word" != --bisect ] || status=128
	# pmu-run would have done this: an earlier run's results must not pass for ours.
	case $option$word in
	--res*=?*) (cd "${word#--res*=}" && rm -f results.ktap junit.xml console.log review.txt coverage.info) ;;
	--v*=?*) ! head -n 1 "${word#--v*=}" | grep -q '}  # ' || : >"${word#--v*=}" ;;
	esac 2>/dev/null
	case $word in
	*=*) option= ;;
	--res* | --v*) option=$word= ;;
	*) option= ;;
	esac
done
exit $status
