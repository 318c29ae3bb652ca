#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# pmu-group on Intel, AMD and Arm, and with the tables that are installed with it.
# cost: 15
. "$(dirname "$0")/../lib.sh"
. "$root/tests/tools/pmu-group-lib.sh"

command=$(tool pmu-group native) || exit

test_intel_rules_are_explained_and_repaired()
{
	on spr 1 check '{topdown-retiring,slots}'
	says '\[topdown_leader\]'
	says 'use: +\{slots,topdown-retiring\}$'
	on spr 1 check '{cpu/event=0x2a,umask=1,offcore_rsp=0x10001/,OCR.DEMAND_RFO.L3_HIT,ocr.demand_data_rd.l3_hit}'
	says 'member 3: .* refused with EINVAL'
	says '\[offcore_rsp\]'
	on spr 1 check cycles:ppp
	says 'use: +\{cycles/period=100003/ppp\}$'
	on spr 1 check '{cycles/call-graph=lbr/,branches/branch_type=any/}'
	says '\[lbr_filter\]'
}

# The defect spares instructions:ppp the shared filter, but not the check of its own.
test_a_defect_excuses_only_its_rule()
{
	on spr 1 check '{instructions/period=1000,branch_type=any/ppp,branches/period=1000,branch_type=any_ret/}'
	says 'warning: .*intel-pdist-takes-no-lbr'
	on spr 1 check 'instructions/period=1000,branch_type=any,branch_type=stack/ppp'
	says '\[call_stack_alone\]'
	lacks 'warning:'
}

test_counters_come_from_the_table()
{
	set -- "{$(printf 'A,%.0s' 1 2)A}"
	table '{"EventName": "A", "EventCode": "0xc4", "Counter": "0,1,2"}'
	on spr 0 check --events tables "$1"
	table '{"EventName": "A", "EventCode": "0xc4", "Counter": "0,1"}'
	on spr 1 check --events tables "$1"
	on spr 0 check r1ee
	says 'is a guess'
}

test_a_hybrid_has_two_pmus()
{
	on alderlake 1 check '{cpu_core/cycles/,cpu_atom/cycles/}'
	says '\[one_pmu\]'
	on adl 0 split cycles cpu_atom/instructions/ cpu_core/branches/
	is '{cpu_core/cycles/,cpu_core/branches/},{cpu_atom/cycles/,cpu_atom/instructions/}'
}

test_zen_and_arm()
{
	on amdzen4 0 split fp_ret_sse_avx_ops.{add_sub_flops,mult_flops,div_flops} ex_ret_brn
	says '^\{[^}]*\},\{[^}]*\}$'
	on zen4 0 decode 'cpu/event=0x120,umask=1/'
	says '0x100000120'
	on neoverse-n1 0 check '{armv8_pmuv3_0/l1d_cache/,cpu_cycles}'
	says 'member 2: .* PMCCNTR$'
	says 'never checked against its own driver'
	on pmuv3 1 check "{$(printf 'cpu/r8,long/,%.0s' 1 2 3)r8}"
	lacks 'never checked'
}

test_libpfm_supplies_the_power_names_that_perfs_tables_lack()
{
	on power10 0 check PM_CYC_ALT2 PM_LD_REF_L1
	says 'PM_CYC_ALT2 .*libpfm4'
	says 'PM_LD_REF_L1 .*perf JSON'
}

test_this_machine_is_found_in_the_mapfile()
{
	[[ $(uname -m) = x86_64 && ! -e /sys/bus/event_source/devices/cpu ]] || skip 'needs an x86 VM without a PMU'
	mkdir -p pmu-events/x86
	cp "$command" .
	echo '.*,v1,amdzen2,core' >pmu-events/x86/mapfile.csv
	run 0 ./pmu-group check cycles
	says 'accepted on zen2'
	echo '.*,v1,bonnell,core' >pmu-events/x86/mapfile.csv
	run 2 ./pmu-group check cycles
	says "perf's x86/bonnell, which has no description"
}

test_the_table_of_another_cpu_is_refused()
{
	on spr 2 check --events "$(tables)/x86/skylakex" cycles
	says "another CPU's table"
	on zen4 2 metrics "$(tables)/x86/sapphirerapids"
}

test_explanations_name_pairs_and_invent_no_values()
{
	on zen4 1 check '{rff03,rff03,rc0,rc2,rc3}'
	says 'rff03 \(which takes a pair\)'
	on spr 1 check '{LLC-loads,LLC-load-misses,LLC-stores}'
	says 'asks for a value of its own'
	on spr 0 list unc_m_cas_count.rd
	says '^UNC_M_CAS_COUNT.RD +uncore_imc '
}

test_a_repair_gives_a_period_and_no_frequency()
{
	on spr 1 check cycles/freq=0/p
	says 'use: +\{cycles/period=100003/p\}$'
}

run_suite "$@"
