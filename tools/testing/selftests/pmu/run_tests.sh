#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Runs the PMU selftests, natively or under QEMU. See --help.
set -u

PMU_HOME=$(dirname "$(readlink -f "$0")")
# How the rerun: line of a failure calls us.
PMU_COMMAND=$0
export PMU_HOME PMU_COMMAND

programs=$PMU_HOME
if [ -f "$PMU_HOME/rules.mk" ] && ! programs=$("$PMU_HOME/vm/build-programs.sh" runner native); then
	# Anything below 128 would tell git bisect something about the kernel.
	case " $* " in
	*" --bisect "*) exit 128 ;;
	*) exit 2 ;;
	esac
fi
exec "$programs/pmu-run" "$@"
