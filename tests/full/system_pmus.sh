#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# The machines whose devices are records: arm64-soc and arm64-server.
# cost: 420
. "$(dirname "$0")/../lib.sh"

records=$root/tools/pmu-run/devices/records
both=(--machine "arm64-soc,arm64-server")
time_limit=3000

shows()
{
	local defect

	for defect; do
		says "^  XFAIL $defect: "
	done
}

built_kernel()
{
	once system-kernel build_kernel arm64-soc "$("$scripts/fetch.sh" tree)"
}

# with_edited RECORD SED_SCRIPT STATUS: runs a changed copy of one of our records.
with_edited()
{
	sed "$2" "$records/$1.record" >edited.record
	not cmp -s edited.record "$records/$1.record"
	suite "$3" --device edited.record --kernel "$(built_kernel)" "${@:4}"
}

test_debians_kernel_runs_its_drivers_and_names_the_rest()
{
	suite 0 "${both[@]}"
	shows cci-refusal-oopses smmuv3-leader-counted-twice hisi-ddrc-same-event-twice
	says '^Note: the kernel of arm64-soc has no driver for .* ni-700'
	# Debian has this driver, but not the shim of its registers.
	says '^Note: the kernel of arm64-server has no driver for .* qcom-l2$'
	# It has no UBSAN, and so survives CCN's bad index.
	says 'only a kernel with UBSAN shows a bad index'
	lacks 'XPASS [a-z]'
	passed_at_least 360
}

test_linux_6_12_runs_all_that_it_has()
{
	suite 0 "${both[@]}" --kernel "$(built_kernel)"
	shows cci-refusal-oopses imx9-counter-unchecked cn10k-ddr-leaks-counters starlink-takes-other-types \
		tad-restart-loses-count rockchip-event-stays-behind alibaba-cpumask-stale
	lacks 'XPASS [a-z]|arm64-soc has no driver'
	says 'has no driver for fujitsu hisi-mn hisi-noc marvell-pem nvidia-c2c nvidia-cmem$'
	passed_at_least 670
}

test_a_pmu_that_does_not_register_fails_with_the_kernels_message()
{
	with_edited smmuv3 '/^interrupts/d; /^overflow/d' 1
	says '^not ok 1 edited: its PMU registers'
	says '^# probe: .*Setup irq failed'
	says '^# probe: +probe of [0-9a-f]+.pmu returned 6$'
	ends_with '^0 passed, 1 failed'
}

test_a_pmu_that_opens_nothing_fails()
{
	with_edited smmuv3 '/CEID0/d' 1
	says '^not ok 2 edited: its events open'
	ends_with '^1 passed, 1 failed'
}

test_a_wrong_number_of_counters_fails_either_way()
{
	with_edited smmuv3 's/^counters .*/counters 3/' 1 --only device_capacity_test
	says 'it runs beside 3 other events, which leave it no counter'
	says 'it opens, though no counter is left for its last member'
	with_edited smmuv3 's/^counters .*/counters 5/' 1 --only device_capacity_test
	says 'it does not run beside 4 other events, though there is room for 5'
	ends_with ' 1 failed, 1 skipped$'
}

test_a_counter_or_selector_in_the_wrong_place_fails_once()
{
	with_edited smmuv3 's/^counter  *0x0/counter 0x100/' 1 --only device_counts_test
	says 'event 1 reads 0, which no counter has counted'
	ends_with '^0 passed, 1 failed, 3 skipped$'
	with_edited smmuv3 's/^selector  *0x400/selector 0x500/' 1 --only device_counts_test
	says 'counter 0 is set to count event=0, not 0x1'
}

test_a_record_needs_only_the_device()
{
	# shellcheck disable=SC2016 # for sed
	with_edited smmuv3 '/^pmu/,$d' 0
	says '^ok +device_capacity_test +3 passed$'
}

test_a_failing_group_can_be_asked_again()
{
	local group

	suite 1 --device ccn --kernel "$(built_kernel)" --only device_capacity_test --strict
	group=$(sed -En 's/^# group: +(\{[^}]*\}).*/\1/p' out)
	suite 0 --device ccn --kernel "$(built_kernel)" --exec "perf stat -a -e '$group' true 2>&1"
	says '<not counted> +ccn/config=0x10401/'
}

test_a_command_is_told_that_its_device_has_no_driver()
{
	suite 0 --device starlink --exec true
	says 'the kernel of arm64-soc has no driver for starlink'
}

slow_mainline_runs_every_record()
{
	suite 0 "${both[@]}" --kernel-tree "$("$scripts/fetch.sh" tree "${DEBIAN_NEWEST:-experimental}")"
	says '^Linux 7\.'
	lacks 'has no driver for'
	passed_at_least 750
}

run_suite "$@"
