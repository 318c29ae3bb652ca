#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# The tests of any PMU, what they need of QEMU, and the spreading of a run over the host's cores.
# cost: 90
. "$(dirname "$0")/../lib.sh"

small()
{
	suite "$1" --kernel "$(small_kernel)" "${@:2}"
}

test_they_run_natively()
{
	[ "$EUID" -eq 0 ] || skip 'perf_event_paranoid may forbid every event'
	# Some VMs list energy counters that they lack, and the kernel warns as it reads them.
	suite 0 --machine native --only 'generic_tests/*' --results r --skip-device power
	passed_at_least 60
	says '^  ok [0-9]+ software: an accepted group runs when it is alone' r/results.ktap
	says '^  ok [0-9]+ a group ends with its CPU.* # SKIP it could change or harm the machine' r/results.ktap
}

test_pmu_device_picks_one_pmu()
{
	small 0 --pmu-device CPU --results r
	says '^  ok [0-9]+ cpu: closing a member frees its counter' r/results.ktap
	lacks ' software: |group_read_test' r/results.ktap
	small 4 --pmu-device uncore
	says 'there is no PMU uncore .*, only:.* cpu'
	refused 'cannot go with --group' --pmu-device cpu --group r1e
	small 1 --pmu-device cpu --append pmu_fault=five-events-never-run
	says '^not ok [0-9]+ cpu: an accepted group runs when it is alone'
	run 1 sh -c "$(sed -n 's/^# rerun: *//p' out | head -n 1)"
	small 1 --pmu-device cpu --append pmu_fault=groups-unchecked
	says '^not ok [0-9]+ cpu: an accepted group runs when it is alone'
	small 0 --pmu-device software --results r
	lacks 'a refusal' r/results.ktap
}

test_several_guests_print_what_one_does()
{
	[ "$(nproc)" -gt 1 ] || skip 'this host has one core'
	set -- --only 'event_code_tests/*' --append pmu_fault=radix-dropped --show-command
	small 1 "$@" --results several
	[ "$(grep -c ' -kernel ' out)" -eq 2 ]
	grep -v ' -kernel \|^Buil\|^Took' out >several/out
	small 1 "$@" --results one --jobs 1
	[ "$(grep -c ' -kernel ' out)" -eq 1 ]
	grep -v ' -kernel \|^Buil\|^Took' out | diff - several/out
	diff {one,several}/results.ktap
}

test_an_older_qemu_skips_samples_and_says_so()
{
	! qemu-system-ppc64 -cpu help | grep -q power11 || skip "this host's own QEMU is a new one"
	export QEMU_PPC64=qemu-system-ppc64
	small 0 --only 'schedule_tests/*' --only 'generic_tests/*'
	says '^skip +branch_stack_test'
	says 'skipped: samples need QEMU 10'
	says '^ok +registers_test'
	suite 2 --machine powernv10
	says 'powernv10 needs QEMU 10'
}

# QEMU's main thread sends the guest's timer interrupts. Here it must share a core with the guest's
# CPU, and always comes second.
test_samples_pass_though_timer_interrupts_come_late()
{
	cat >qemu <<-END
		#!/bin/sh
		(sleep 1 && renice -n 19 -p \$\$) >/dev/null 2>&1 &
		exec taskset -c "$(($(nproc) - 1))" "$(new_qemu)" "\$@"
	END
	chmod +x qemu
	QEMU_PPC64=$work/qemu suite 0 --only group_sampling_test
	ends_with '^55 passed, 0 failed, 0 skipped$'
}

test_powernv()
{
	small 0 --machine powernv10 --only 'schedule_tests/*' --only 'group_[cs][pa]*'
	says 'on emulated powernv10, PMU power10'
	ends_with ' 0 skipped$'
	small 1 --machine powernv10 --only registers_test --append pmu_fault=hypervisor-counts-kernel
}

test_registers_are_read_on_a_stock_kernel()
{
	suite 0 --only registers_test --results r
	says '^  ok [0-9]+ each bit of l2l3_sel reaches mmcr2 from each counter$' r/results.ktap
	says 'groups like \{r1d054,r347080\} # XFAIL' r/results.ktap
}

run_suite "$@"
