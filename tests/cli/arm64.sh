#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# The emulated Arm machines, on Debian's 6.12 and 6.1.
# cost: 25
. "$(dirname "$0")/../lib.sh"

# The tests size themselves from the machine, so here we say what QEMU's CPUs really have.
both_machines_pass()
{
	suite 0 --machine arm64-a57,arm64-max --results results "$@"
	passed_at_least 154
	says '^arm64-a57 +passed'
	says '^arm64-max +passed'
	[ "$(grep -c '^ok .*: cs_etm_' out)" -eq 4 ] || fail "the cs_etm tests did not all run"
	[ "$(grep -c 'skipped: ' out)" -eq 2 ] || fail "more than the topology test skipped"
	says 'skipped: .*no enabled trace source'
	says 'ok [0-9]+ 6 events fit' results/results.ktap
	says 'ok [0-9]+ 3 chained 64-bit events fit' results/results.ktap
	says 'ok [0-9]+ 6 unchained 64-bit events fit' results/results.ktap
	says 'ok [0-9]+ user access needs a task' results/results.ktap
	says 'pmuv3-stopped-leader'
}

test_linux_6_12()
{
	both_machines_pass
	says '^Linux 6\.12\.'
	lacks 'pmuv3-(lone-chain|threshold-ignored)'
}

test_linux_6_1_has_two_more_defects()
{
	both_machines_pass --kernel "$("$pmu/vm/fetch-package.sh" arm64 linux-image-arm64)"/boot/vmlinuz-*
	says '^Linux 6\.1\.'
	says '^XFAIL CHAIN is no event of its own'
	says '^XFAIL a threshold is at most 0'
}

test_sources_of_a_running_machine_must_register()
{
	timeout 20 qemu-system-aarch64 -M virt,dumpdtb=virt.dtb -cpu cortex-a57 -m 512M -nodefaults \
		-display none
	dtc -q -O dts virt.dtb | cat - "$root/tests/fixtures/coresight/running/virt.dtsi" |
		dtc -q -o traced.dtb
	printf '#!/bin/sh\nexec qemu-system-aarch64 -dtb "%s" "$@"\n' "$work/traced.dtb" >qemu
	chmod +x qemu
	QEMU_AARCH64=$work/qemu suite 1 --machine arm64-a57 --only 'coresight*' --append mem=448M
	says '^not ok 2 /stm@5d001000'
	says 'the driver coresight-stm is loaded, but .* has no device for it'
	says 'skipped: sound in the tree, but the driver coresight-mali-source-ela is not loaded'
	says '^1 passed, 1 failed, 1 skipped'
}

test_other_images_are_refused()
{
	suite 2 --machine arm64-max --kernel /bin/sh
	says 'no arm64 boot header'
}

test_programs_skip_on_other_architectures()
{
	[ "$(uname -m)" != aarch64 ] || return 0
	suite 4 --machine native --only 'pmuv3*' --only 'cs_etm*'
	says 'skipped: needs pmuv3; this '
	says 'skipped: needs cs_etm; this '
}

run_suite "$@"
