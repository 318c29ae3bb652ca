#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# --compare says "No change" only if both kernels answered everything, and alike.
# cost: 40
. "$(dirname "$0")/../lib.sh"

radix=(--only '*radix*')

# compare STATUS OLD_TEXT NEW_TEXT OPTION...: the texts go on the two kernels' command lines.
compare()
{
	cp "$(small_kernel)" old
	cp "$(small_kernel)" new
	cat >qemu <<-END
		#!/bin/bash
		[[ "\$*" == *'-kernel old '* ]] && more='$2' || more='$3'
		exec qemu-system-ppc64 "\${@:1:\$#-1}" "\${!#} \$more"
	END
	chmod +x qemu
	QEMU_PPC64=$work/qemu suite "$1" --kernel new --compare old "${@:4}"
	[ "$1" -eq 0 ] || lacks 'No change'
}

test_a_kernel_does_not_differ_from_its_copy()
{
	compare 0 '' '' --only 'random*' --sweep 2000
	says '^Both kernels skip 1 case'
	ends_with '^No change in [0-9]{4} groups$'
	compare 0 pmu_fault=radix-dropped pmu_fault=radix-dropped "${radix[@]}"
	says '^Both kernels fail [0-9]+ cases'
	refused 'LICENSE is not a kernel' --compare "$root/LICENSE"
}

test_trouble_is_put_down_to_its_side()
{
	compare 1 pmu_fault=driver-oopses '' "${radix[@]}"
	says 'rerun: .* --kernel old --only'
	compare 128 pmu_fault=driver-oopses '' "${radix[@]}" --bisect
	compare 0 '' pmu_fault=driver-logs-lost-interrupt "${radix[@]}"
	says "on the new side: .*Can't find PMC"
}

test_one_file_on_both_sides_is_named()
{
	ln -s "$(small_kernel)" link
	suite 2 --kernel "$(small_kernel)" --compare link
	says 'both sides are the kernel'
	suite 0 --kernel link --compare link --group r1e
	ends_with ', but both sides are one image$'
}

test_a_changed_verdict_is_the_only_kind_that_it_causes()
{
	compare 1 '' pmu_fault=cache-sel-bit-1 --only '*cache_sel*' --only 'random*' --sweep 2000
	says '^ok turns to FAIL: group_constraint_cache_sel_test'
	lacks ': +skipped$'
	ends_with '^[0-9]+ of [0-9]+ groups changed'
}

test_a_side_that_dies_makes_it_incomplete()
{
	compare 1 '' pmu_fault=driver-oopses --only '*pmc56*' "${radix[@]}"
	ends_with '^The comparison is incomplete: the new kernel'
	compare 1 pmu_fault=driver-warns '' "${radix[@]}"
	ends_with '^The comparison is incomplete: the old kernel'
	compare 2 rdinit=/missing '' "${radix[@]}"
	ends_with '^The comparison is incomplete: the old kernel'
}

test_what_only_one_side_skips_is_a_change()
{
	compare 1 '' pmu_fault=cpu-wide-denied "${radix[@]}"
	says '^new: +skipped$'
	says '^ok turns to SKIP: .*CPU-wide events need root'
	ends_with 'groups changed, in 1 way$'
	compare 1 pmu_fault=cpu-wide-denied '' --group r1e --cpu-wide
	says '^old: +skipped$'
}

test_a_sample_field_that_one_kernel_refuses_is_a_change()
{
	compare 1 '' pmu_fault=interrupt-registers-refused --only sample_fields_test
	says '^Only on the new kernel, the kernel refuses PERF_SAMPLE_REGS_INTR for software events$'
	compare 1 pmu_fault=interrupt-registers-refused '' --only sample_fields_test
	says '^Only on the old kernel, the kernel refuses PERF_SAMPLE_REGS_INTR for software events$'
}

test_a_register_that_differs_is_a_change()
{
	compare 1 '' pmu_fault=cache-sel-half-programmed --group r2100fc --group r100fc
	says '^differs: cache_sel in mmcr1$'
	ends_with '^2 groups got the same answers, but see above$'
}

test_no_common_group_is_no_success()
{
	compare 4 '' '' --machine power9 "${radix[@]}"
	ends_with '^No group was put to either kernel'
}

test_require_and_strict_hold()
{
	compare 1 '' '' "${radix[@]}" --require power9
	says 'the tests of power9 must run'
	compare 0 '' '' "${radix[@]}" --require power10
	compare 1 '' '' --machine power9 --only '*l2l3_pmc4*' --strict
	says '^--strict: the new kernel has power9-partner-not-required'
}

run_suite "$@"
