#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# The PMUs that POWER has beside the core's: those of an LPAR, and PowerNV's in-memory counters.
# cost: 170
. "$(dirname "$0")/../lib.sh"
. "$root/tests/tools/native-lib.sh"

newest=${DEBIAN_NEWEST:-experimental}
own=(--only 'any_pmu_*' --only 'lpar_tests/*')

hv_defects=(hv-24x7-counts-while-disabled hv-24x7-group-exceeds-{requests,results} hv-{24x7,gpci}-failed-call-counts)

# shows DEFECT...: each is an XFAIL of the last run.
shows()
{
	local defect

	for defect; do
		says "^  XFAIL $defect: "
	done
}

test_the_lpar_passes_and_says_what_is_made_up()
{
	suite 0 --machine power10-lpar --sweep 2000 --results r
	says '^The drivers are real, but a shim answers the hypercalls of hv_24x7 and hv_gpci'
	passed_at_least 2150
	shows "${hv_defects[@]}"
	says '^  ok [0-9]+ hv_24x7: a count is exact \(CPU-wide\)$' r/results.ktap
	says '^  ok [0-9]+ hv_gpci: a member of [a-z_0-9]+ is refused' r/results.ktap
	says '^skip +vpa_dtl_task_test'
}

test_the_lpar_has_eight_threads_and_perf_counts_there()
{
	suite 0 --machine power10-lpar --cpus 8 --exec 'cat /sys/devices/system/cpu/cpu0/topology/thread_siblings_list
		perf stat -x, -C 0 -e hv_24x7/SHIM_CORE_000,domain=2,core=0/ true'
	says '^0-7$'
	says '^[1-9][0-9]*,,hv_24x7/SHIM_CORE_000'
}

test_powernv_has_perf_and_says_what_does_not_fit()
{
	set -- --machine powernv10 --kernel "$(small_kernel)"
	suite 0 "$@" --exec 'perf stat -x, -C 0 -e core_imc/CPM_FIRST/ true'
	says '^0,,core_imc/CPM_FIRST/'
	says 'the guest has no room for the test programs from '
	truncate -s 100M large
	refused "large, the guest's files come to more than 128 MB" "$@" --add large --exec true
}

test_a_group_of_another_pmu_gets_the_kernels_verdict_and_so_does_its_verdict_file()
{
	set -- --machine powernv10 --kernel "$(small_kernel)"
	suite 4 "$@" --cpu-wide --group '{core_imc/config=8/,nest_mcs0_imc/config=8/}' --group 'NEST_MCS0_IMC/ Config=8/'
	says '^\{core_imc/config=0x8/,nest_mcs0_imc/config=0x8/\}  CPU-wide  kernel: member 2 .*EINVAL'
	says '^\{nest_mcs0_imc/config=0x8/\}  CPU-wide  kernel: every member opened'
	refused 'write core_imc/config=NUMBER/' "$@" --group core_imc/event=8/
	suite 0 "$@" --group cycles/config=0/
	suite 0 "$@" --only imc_group_test --verdicts first
	suite 0 "$@" --groups first --verdicts again
	cmp first again
	suite 0 --only any_pmu_laws_test --verdicts laws
	says '^\{breakpoint.*ENOSPC' laws
	suite 0 --groups laws
}

test_a_kernel_without_the_shim_is_refused_and_one_that_loses_a_pmu_fails()
{
	refused 'it lacks the shim of the hypervisor' --machine power10-lpar --kernel "$(small_kernel)"
	suite 1 --machine powernv10 --append initcall_blacklist=opal_imc_driver_init --only '*pmc56_test'
	says '^not ok 1 boot: the PMU nest_mcs0_imc did not register'
	PMU_LINUX_RELEASE=6.13 suite 1 --machine power10-lpar --only '*pmc56_test'
	says '^not ok 1 boot: the PMU vpa_pmu did not register'
}

# Natively nothing sets a counter, so the laws must find the defects by themselves.
test_a_native_run_finds_the_wrong_counts_with_and_without_collection()
{
	with_tarball ppc64le ppc64el
	guest_kernel=$(stock_kernel ppc64le-lpar) natively --machine power10-lpar <<-END
		try on ${own[*]} --require hv_24x7
		echo 0 >/sys/module/powervm_shim/parameters/collection
		try off ${own[*]} --require hv_24x7 --results /tmp/r && sed 's/^/off: /' /tmp/r/results.ktap
		echo 3 >/sys/module/powervm_shim/parameters/last_domain
		try strict --only hv_24x7_group_test
		cp -r /sys/bus/event_source/devices/hv_gpci/events /tmp
		for event in \$(ls /tmp/events); do echo 1 >/tmp/events/\$event.snapshot; done
		mount --bind /tmp/events /sys/bus/event_source/devices/hv_gpci/events
		try gauges --only any_pmu_counts_test --pmu-device hv_gpci
	END
	exits on 0
	says '^on:   XFAIL hv-24x7-counts-while-disabled: '
	says '^on:   XFAIL hv-24x7-group-exceeds-results: '
	says '^on: skip +hv_permission_test'
	lacks '^on: Note: "Enable Performance'
	lacks 'XFAIL hv-24x7-failed-call-counts'
	exits off 0
	says '^off: Note: "Enable Performance Information Collection" is off for this partition'
	says '^off: ok +hv_permission_test +4 passed$'
	says '^off: +ok [0-9]+ hv_24x7: a count never goes back'
	says '^off: +ok [0-9]+ hv_gpci: an accepted group runs when it is alone'
	lacks '^off: Note: .*hv_(24x7|gpci) \(E'
	lacks '^(on|off): Note: the rows leave out'
	exits strict 0
	says '^strict: Note: the rows leave out events that this hypervisor refuses'
	exits gauges 4
	says '^gauges: +skipped: no PMU is left whose counts can be read'
}

test_a_native_run_leaves_imc_to_its_other_user()
{
	with_tarball ppc64le ppc64el
	# PowerNV takes no initramfs over 128 MB.
	find kit/rootfs/suite -name '*_test' ! -name 'any_pmu_*' ! -name 'imc_*' -exec truncate -s 0 {} +
	guest_kernel=$(small_kernel) natively --machine powernv10 <<-'END'
		try blind --only any_pmu_laws_test --skip-device trace_imc
		other_user 1 0 trace_imc
		try busy --only any_pmu_laws_test --only 'powernv_tests/*'
	END
	exits blind 0
	says '^blind: Note: .* core_imc \(it takes thread_imc and trace_imc to tell'
	says '^blind: Note: the laws leave out the case that reaches every driver'
	exits busy 0
	says '^busy: Note: .* core_imc \(another user has events of another mode of IMC open\)'
	says '^busy: ok +imc_group_test '
}

test_powernv_has_imc_and_its_known_warning_gets_a_guest_of_its_own()
{
	set -- --machine powernv10 --kernel "$(small_kernel)" --only 'any_pmu_*' --only 'powernv_tests/*'
	suite 0 "$@" --results r
	says '^The drivers are real, but the IMC units are made up'
	shows imc-thread-read-enables-pmu
	says '^  ok [0-9]+ nest_mcs0_imc: a count is exact' r/results.ktap
	says '^  ok [0-9]+ core_imc excludes trace_imc$' r/results.ktap
	says '^==== powernv10 \[imc_thread_read_test\] ====$' r/console.log
	lacks '^Not run'
}

test_a_known_crash_fails_if_strict_and_any_other_always()
{
	set -- --machine powernv10 --kernel "$(small_kernel)" --only imc_thread_read_test
	suite 1 "$@" --strict
	says '^# defect: +imc-thread-read-enables-pmu'
	suite 1 --machine power10-lpar --only hv_24x7_read_test --strict
	says '^# wrong: +128 such members open, but reading them gives EINVAL'
	suite 1 "$@" --append pmu_fault=imc-thread-oopses
	says '^not ok 1 imc_thread_read_test: the kernel oopsed'
	says '^# group: +\{thread_imc/config=0x8/\}'
}

# crashes_after STATUS COMMAND: the program of a known crash runs the command, and then oopses.
crashes_after()
{
	add_script vpa_dtl_enable_test <<-END
		PATH=/bin
		busybox --install -s /bin
		printf '1..1\n# pmu: power10\n'
		$2
		printf 'BUG: made up\nOops: made up\n%s\n' "\${place-vpa_dtl_event_add}" >/dev/console
		poweroff -f
	END
	suite "$1" --programs kit --kernel "$(small_kernel)"
}

test_a_known_crash_excuses_no_other_report()
{
	new_kit
	add_programs '*/group_constraint_pmc56_test'
	crashes_after 0 true
	shows vpa-dtl-second-enable-oopses
	crashes_after 1 'echo "WARNING: earlier" >/dev/kmsg; sleep 1'
	says '^not ok 1 vpa_dtl_enable_test: the kernel oopsed'
	crashes_after 1 'echo "BUG: earlier" >/dev/console'
	says '^# console: BUG: earlier'
	crashes_after 1 place=elsewhere
	says '^not ok 1 vpa_dtl_enable_test: the kernel oopsed'
}

test_a_message_of_the_firmware_inside_a_result_loses_nothing()
{
	new_kit
	add_script split_test <<-'END'
		printf '|1..1\n|# pmu: power10\n|o[   12.059223995,4] SBE: Timer is lagging\nk 1 whole\n' >/dev/console
	END
	suite 0 --machine powernv10 --programs kit --kernel "$(small_kernel)" --results r
	says '^  ok 1 whole$' r/results.ktap
	says '^\[   12.059223995,4\] SBE: Timer is lagging$' r/console.log
}

slow_both_pass_when_built_from_linux_6_12()
{
	time_limit=3000 suite 0 --machine power10-lpar,powernv10 --kernel-tree "$("$scripts/fetch.sh" tree)"
	shows "${hv_defects[@]}" imc-thread-read-enables-pmu
}

slow_both_pass_on_mainline_and_each_oops_is_a_known_defect()
{
	time_limit=3000 suite 0 --machine power10-lpar,powernv10 --kernel-tree "$("$scripts/fetch.sh" tree "$newest")"
	says '^Linux 7\.'
	shows "${hv_defects[@]}" imc-thread-read-enables-pmu vpa-pmu-read-adds-again
	shows vpa-dtl-{second-enable,new-period,per-task}-oopses vpa-pmu-throttling-oopses
}

run_suite "$@"
