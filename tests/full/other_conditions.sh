#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# The tarball, natively, on the Arm and x86 machines that people have.
# cost: 200
. "$(dirname "$0")/../lib.sh"
. "$root/tests/tools/native-lib.sh"

on_arm()
{
	with_tarball aarch64 arm64
	guest_pmu=pmuv3 guest_kernel=$(stock_kernel aarch64) natively --machine arm64-a57 "$@"
}

# on_x86 MACHINE PMU [OPTION...]: on the kernel with planted faults.
on_x86()
{
	with_tarball x86_64 amd64
	guest_pmu=$2 guest_kernel=$(once x86_64-kernel "$root/tests/faults/kernel.sh" x86_64) \
		natively --machine "$1" "${@:3}"
}

# No kernel of ours has the real one, so a process holds its event, and the sysctl is a plain file.
watchdog='other_user 1 0 cycles:D; mount -t tmpfs none /proc/sys/kernel; echo 1 >/proc/sys/kernel/nmi_watchdog'
crowded='--machine native --only any_pmu_laws_test --only group_crowding_test --only group_rotation_test'

test_a_watchdog_on_the_cycle_counter_of_arm()
{
	on_arm --append irqchip.gicv3_pseudo_nmi=1 <<<"$watchdog; try dog $crowded --only pmuv3_g* --require pmuv3"
	exits dog 0
	says '^dog: ok +any_pmu_laws_test +[0-9]+ passed$'
	says '^dog: ok +group_crowding_test +13 passed, 1 skipped$'
}

test_a_watchdog_on_x86_neither_fails_nor_excuses()
{
	on_x86 x86-icx icx <<<"$watchdog; try dog $crowded"
	exits dog 0
	lacks 'in use'
	on_x86 x86-zen4 zen <<<"$watchdog; try dog $crowded"
	exits dog 0
	lacks 'in use'
	on_x86 x86-zen4 zen --append pmu_fault=amd-uncore-uncounted-edda9051e267 \
		<<<"$watchdog; try dog --machine native --only x86_other_pmus_test"
	exits dog 1
}

test_an_arm_pmu_without_inst_retired()
{
	# QEMU counts instructions only with -icount.
	cat >qemu <<-'END'
		#!/bin/bash
		for word; do
			[[ $word == -icount || $word == shift=* ]] || options+=("$word")
		done
		exec qemu-system-aarch64 "${options[@]}"
	END
	chmod +x qemu
	QEMU_AARCH64=$work/qemu on_arm <<<'try plain --machine native --require pmuv3 --sweep 5000'
	exits plain 0
	says '^plain: Note: the generic tests have only software events; this PMU does not count INST_RETIRED$'
	says '^plain: ok +pmuv3_counting_test +[0-9]+ passed$'
}

test_only_named_events_and_only_the_named_pmu_are_opened()
{
	on_x86 x86-adl adl <<-'END'
		try laws --machine native --only any_pmu_laws_test --verdicts /tmp/all
		grep -oE '[a-z_0-9]+/config' /tmp/all | sort -u | sed 's/^/all: /'
		try one --machine native --pmu-device breakpoint --verdicts /tmp/one
		sed 's/^/asked: /' /tmp/one
	END
	exits laws 0
	says '^laws: Note: the laws leave out PMUs that name no event in sysfs .* uncore_arb'
	says '^all: cstate_core/'
	lacks '^all: uncore_arb'
	exits one 0
	says '^asked: \{breakpoint/'
	! grep '^asked: ' out | grep -E 'msr|uncore|cpu_|r[0-9a-f]+[,}]' || fail 'it opened those'
}

test_a_hybrid_without_its_big_core()
{
	on_x86 x86-adl adl <<-'END'
		as='taskset -c 1' try atom --machine native --only 'intel_*' --only any_pmu_laws_test --only group_read_test
	END
	exits atom 0
}

test_an_uncore_that_differs_from_perfs_table_is_a_known_defect()
{
	# Ice Lake's boxes stand in for those of Sapphire Rapids, which do not register under QEMU.
	suite 0 --machine x86-icx --as-pmu spr --only uncore_counters_test
	says '^  XFAIL intel-uncore-table-differs: '
}

test_a_tarball_says_what_to_run_where_it_cannot()
{
	[ "$(uname -m)" = x86_64 ] || skip 'this host is no x86-64 machine'
	with_tarball ppc64le ppc64el
	mkdir r && echo earlier >r/junit.xml
	run 2 kit/rootfs/suite/run_tests.sh --results r
	says '^This tarball is for ppc64le, and this machine is x86_64'
	says 'make dist ARCH=x86_64$'
	[ ! -e r/junit.xml ]
	with_tarball x86_64 amd64
	run 2 kit/rootfs/suite/run_tests.sh
	says '^  kit/rootfs/suite/run_tests.sh --machine native$'
}

run_suite "$@"
