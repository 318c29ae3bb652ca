#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# The RISC-V machine.
# cost: 80
. "$(dirname "$0")/../lib.sh"

passes_with_its_defects()
{
	time_limit=3000 suite 0 --machine riscv64 "$@"
	says ' on emulated riscv64, PMU sbi,'
	says '^  XFAIL sbi-group-unchecked: '
	says '^  XFAIL sbi-counts-without-room: '
	says '^  XFAIL sbi-ignores-throttling: '
	says '^ok +any_pmu_counts_test +8 passed$'
	says '^ok +sbi_counters_test +4 passed$'
	passed_at_least 290
}

test_debians_kernel_passes()
{
	passes_with_its_defects
}

test_a_cpu_without_overflow_interrupts_passes()
{
	printf '#!/bin/sh\nexec %s "$@" -cpu rv64\n' "$("$scripts/fetch.sh" qemu-riscv)" >qemu
	chmod +x qemu
	QEMU_RISCV64=$work/qemu suite 0 --machine riscv64 --only 'sbi_*' --only 'any_pmu_*' --only 'group_sampling*'
	says '^Note: the generic tests have only software events; without the extension Sscofpmf'
}

test_another_kernel_is_refused()
{
	refused 'is not a kernel for riscv64: it has no RISC-V boot header' \
		--machine riscv64 --kernel "$("$scripts/fetch.sh" kernel ppc64le)"
}

slow_linux_6_12_and_mainline_pass_when_built()
{
	passes_with_its_defects --kernel-tree "$("$scripts/fetch.sh" tree)"
	passes_with_its_defects --kernel-tree "$("$scripts/fetch.sh" tree "${DEBIAN_NEWEST:-experimental}")"
	says '^Linux 7\.'
}

run_suite "$@"
