#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# pmu-group on the x86 descriptions.
# cost: 2
. "$(dirname "$0")/../lib.sh"

group()
{
	run "$1" "$pmu_group" "${@:2}"
}

test_p5_check_shows_cesr_and_the_msrs()
{
	group 0 check --pmu p5 '{cycles,instructions:u,branches}'
	says 'model result'
	says 'write 0x00d20096 to MSR 0x11 '
	says 'read MSR 0x12 .*: instruction_executed in ring 3$'
	says 'read MSR 0x13 .*: branch_executed in every ring$'
	says 'read MSR 0x10 '

	group 0 check --pmu p5-mmx 'cpu/dtlb_stall,cc=5,pc=1/'
	says 'write 0x03700000 to MSR 0x11 '
	says 'read MSR 0x13 .*: clocks of dtlb_stall in rings 0-2; its pin signals overflow$'
	lacks 'read MSR 0x1[02] '
}

test_p5_check_names_the_broken_rule()
{
	group 1 check --pmu p5 '{r16,r12,flops}'
	says 'can use only CTR0 and CTR1 \[counter_count\]'
	lacks 'CESR'
	group 1 check --pmu p5 r102d
	says '\[needs_mmx\]'
	group 1 check --pmu p5-mmx '{emms,mmx_u_pipe}'
	says 'can use only CTR0 \[counter_taken\]'
	group 2 check --pmu p5 emms
	says "unknown event 'emms'"
}

test_p5_split()
{
	group 0 split --pmu p5 cycles,flops,data_read,data_write,snoop
	[ "$(grep -o '{' out | wc -l)" -eq 2 ]
	group 0 split --pmu p5-mmx emms,mmx_u_pipe,mmx_read,mmx_v_pipe
	[ "$(grep -o '{' out | wc -l)" -eq 3 ]
	group 0 check --pmu p5-mmx "$(grep '^{' out)"
}

test_p5_decode()
{
	group 0 decode --pmu p5-mmx r23ab
	says '^  es .* 0x2b '
	says '^  cc .* 0x6 '
	says '^  pc .* 0x1 '
	says 'counters: CTR1$'
	group 1 decode --pmu p5 r416
	says '\[reserved_bits\]'
}

test_p5_list()
{
	group 0 list --pmu p5
	says '^agi_stall +0x1f '
	lacks '^mmx'
	group 0 list --pmu p5-mmx
	says '^agi_stall +0x1f '
	says '^mmx_v_pipe +0x202b '
}

test_p6_and_knc_check()
{
	group 1 check --pmu p6 '{rc1,r10}'
	group 0 check --pmu p6 --watchdog off '{rc1,r12}'
	group 1 check --pmu knc '{LLC-load-misses,r10c8}'
	group 0 check --pmu knc --watchdog off '{instructions,r10c8}'
}

test_precise_events_are_refused()
{
	for name in p5 p6 knc; do
		group 1 check --pmu $name '{instructions,branches:p}'
		says 'member 2: .* refused with EOPNOTSUPP'
		group 0 check --pmu $name '{instructions:P,cs:ppp,msr/tsc/p}'
	done
	group 1 check --pmu p6 '{ref-cycles}:p'
	says '\[no_precise\]'
	group 0 check --pmu power10 '{instructions,branches}:ppp'
}

test_a_table_gives_its_unit_masks()
{
	mkdir table
	echo '[{"EventName": "L2", "EventCode": "0x2e", "UMask": "0xf", "Invert": "1"}]' >table/a.json
	group 0 list --pmu p6 --events table L2
	says '^L2 +0x800f2e '
	group 2 list --pmu p5 --events table
	says "another CPU's table"
}

pmu_group=$(tool pmu-group native) || exit
run_suite "$@"
