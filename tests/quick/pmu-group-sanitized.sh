#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# Seeded input for pmu-group and its parser, under ASan and UBSan.
# cost: 5
. "$(dirname "$0")/../lib.sh"
. "$root/tests/tools/pmu-group-lib.sh"

export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99

test_fuzz()
{
	run 0 "$root/tests/fuzz/run.sh" corpus -seed=1 -runs=30000
	says '^Done 30000 runs'
}

test_repairs_and_splits()
{
	local command seeded

	command=$(tool pmu-group sanitized)
	seeded=$(tool seeded_groups native)
	for name in power9 power10; do
		"$seeded" $name 2 50 task >groups
		run 1 "$command" check --pmu $name --file groups
		run 1 "$command" check --pmu $name --file groups --json --repairs
		run 1 "$command" decode --pmu $name --file groups
		run 1 "$command" split --pmu $name --file <(head -n 8 groups) r700f0
	done
}

test_metrics()
{
	run 1 "$(tool pmu-group sanitized)" metrics --pmu power10 "$(tables power10)"
}

test_metrics_and_pasted_commands()
{
	local command line="perf stat -a -e '{cycles,*.ANY}:W,sched:*,uncore_imc/event=4/' -M TopdownL3 -- true"

	command=$(tool pmu-group sanitized)
	run 1 "$command" split --pmu power10 -M all --json
	run 1 "$command" check --pmu spr "$line"
	run 1 "$command" split --pmu spr --keep-groups "$line"
}

run_suite "$@"
