#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# --review of the system PMUs' drivers in Debian's newest source, with their records and without.
# cost: 900
. "$(dirname "$0")/../lib.sh"
. "$root/tests/tools/tree-lib.sh"

debian_suite=${DEBIAN_NEWEST:-experimental}
table=$root/tools/pmu-run/devices/drivers.md

# touch_driver FILE: changes a line of its event_init(), and nothing that it does.
touch_driver()
{
	edit "drivers/perf/$1" 's/^\tif (event->attr.type != event->pmu->type)/\tif (event->pmu->type != event->attr.type)/'
}

# review_without RECORD FILE STATUS: from a checkout that lacks the record.
review_without()
{
	[ -d checkout ] || copy_checkout checkout
	rm "checkout/tools/pmu-run/devices/records/$1.record"
	in_tree checkout -q .
	touch_driver "$2"
	run "$3" checkout/run_tests.sh --kernel-tree "$tree" --review HEAD
	cut_out_mail
}

test_a_patch_boots_its_driver_alone()
{
	git_tree
	edit drivers/perf/arm-ni.c 's/val->evcnt <= NI_NUM_COUNTERS/val->evcnt < NI_NUM_COUNTERS/'
	review 1
	sums_up 'Machines: arm64-soc, emulated by QEMU [0-9.]+: 2[0-9] passed, [1-9] failed \(the registers'
	sums_up 'ni-700: the largest group has a member for each counter" passed, and now fails\. group: \{(arm_ni_0_cd_0/config=0x[0-9a-f]+/, ?){8}arm_ni_0_cd_0/config=0x6/\}'
	sums_up 'every changed line of code ran'
	repeat_first_command 1
}

# The driver has three records, so this also sees that no board's results are taken for another's.
test_a_code_that_a_patch_accepts_is_a_change()
{
	git_tree
	edit drivers/perf/arm_smmuv3_pmu.c 's/if (event_id < SMMU_PMCG_ARCH_MAX_EVENTS &&/& event_id != 9 \&\&/'
	review 1
	sums_up 'Changes in behaviour: .*smmuv3_pmcg_[0-9a-f]+/config=0x9[,/]'
	lacks 'same result each time' summary
	repeat_first_command 1
}

test_a_patch_that_loses_its_device_fails()
{
	git_tree
	edit drivers/perf/arm-ni.c 's/"arm,ni-700"/"arm,ni700"/'
	review 1
	sums_up 'The new kernel has no driver for ni-700, as it lacks the text "arm,ni-700"'
}

test_three_drivers_get_a_result_on_blank_ram()
{
	git_tree
	review_without fujitsu fujitsu_uncore_pmu.c 0
	sums_up 'fujitsu_uncore_pmu.c has no record, so it ran on blank RAM as FUJI200C Machines: arm64-server'
	review_without cn10k-ddr marvell_cn10k_ddr_pmu.c 0
	sums_up 'blank RAM as marvell,cn10k-ddr-pmu Machines: arm64-soc'
	review_without dmc620 arm_dmc620_pmu.c 0
	sums_up 'blank RAM as ARMHD620 .* every changed line of code ran'
}

test_a_driver_that_needs_presets_gets_a_record_to_start_from()
{
	git_tree
	review_without cn10k-tad marvell_cn10k_tad_pmu.c 4
	sums_up "gives no working PMU on blank RAM\. .*probe: .*Can't find tad-page-size property"
	sed -n '/^      source /,/^      interrupts /p' mail >tad.record
	printf 'property marvell,tad-%s\n' 'cnt 1' 'page-size 4096' 'pmu-page-size 4096' >>tad.record
	run 0 checkout/run_tests.sh --kernel-tree "$tree" --review HEAD --device tad.record
}

test_a_patch_that_adds_a_driver_is_judged_by_itself()
{
	git_tree
	sed 's/FUJI200\([CD]\)/ACME200\1/; s/fujitsu/acme/g; s/counters <= uncorepmu->num_counters/true/' \
		"$tree/drivers/perf/fujitsu_uncore_pmu.c" >"$tree/drivers/perf/new_acme_pmu.c"
	edit drivers/perf/Kconfig 's/^config FUJITSU_UNCORE_PMU/config ACME_PMU\n\ttristate "ACME"\n\tdepends on ACPI\n\n&/'
	# shellcheck disable=SC2016 # for make
	edit drivers/perf/Makefile '$ a obj-$(CONFIG_ACME_PMU) += new_acme_pmu.o'
	review 1
	sums_up 'blank RAM as ACME200C Machines: arm64-server, [^:]*: [^(]*\([^)]*\) Checks'
	sums_up 'Changes in behaviour: not compared, as the base lacks the driver'
	sums_up 'new_acme_pmu: the largest group has a member for each counter" fails\.'
}

# callers TREE
callers()
{
	(cd "$1" && grep -rlF --include='*.c' 'perf_pmu_register(' .) | cut -c3- | sort
}

test_the_table_has_every_caller_of_perf_pmu_register()
{
	callers "$("$scripts/fetch.sh" tree "$debian_suite")" >in-linux
	# shellcheck disable=SC2016 # Markdown's quotes
	sed -En 's/^\| `([^`]+)` \|.*/\1/p' "$table" | sort >in-table
	diff in-table in-linux || fail "$table lacks the files marked >, and Linux those marked <"
}

run_suite "$@"
