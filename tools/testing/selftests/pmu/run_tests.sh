#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Runs the PMU selftests, natively or under QEMU. See --help.
set -u

# A build needs somewhere to send its messages.
true 9>&2 || exec 2>/dev/null

PMU_HOME=$(dirname "$(readlink -f "$0")")
# How the rerun: line of a failure calls us.
PMU_COMMAND=$0
export PMU_HOME PMU_COMMAND

programs=$PMU_HOME
if [ -f "$PMU_HOME/rules.mk" ] && ! programs=$("$PMU_HOME/vm/build-programs.sh" runner native); then
	status=2 option=
	for word; do
		# Anything below 128 would tell git bisect something about the kernel.
		[ "$word" != --bisect ] || status=128
		# pmu-run would have done this: an earlier run's results must not pass for ours.
		case $option$word in
		--res*=?*) (cd "${word#--res*=}" && rm -f results.ktap junit.xml console.log) ;;
		--v*=?*) ! head -n 1 "${word#--v*=}" | grep -q '}  # ' || : >"${word#--v*=}" ;;
		esac 2>/dev/null
		case $word in
		*=*) option= ;;
		--res* | --v*) option=$word= ;;
		*) option= ;;
		esac
	done
	exit $status
fi
exec "$programs/pmu-run" "$@"
