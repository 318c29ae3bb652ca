#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# --review, on the kinds of patch that a reviewer gets.
# cost: 400
. "$(dirname "$0")/../lib.sh"
. "$root/tests/tools/tree-lib.sh"

# All tests share one base, and its results.
few=(--only '*radix*' --only registers_test)

test_a_harmless_refactor_passes_and_touches_nothing()
{
	git_tree
	edit $common '/^int isa207_compute_mmcr/i /* The counter that it names. */\nstatic int pmc_of(u64 event)\n{\n\treturn PMC_OF(event);\n}\n
		s/pmc     = (event\[i\] >> EVENT_PMC_SHIFT) & EVENT_PMC_MASK;/pmc = pmc_of(event[i]);/
		/^#include "isa207-common.h"/a #include "new_fields.h"'
	echo '#define PMC_OF(event) (((event) >> EVENT_PMC_SHIFT) & EVENT_PMC_MASK)' >"$tree/${common%/*}/new_fields.h"
	# Git would refresh its index for this one.
	touch "$tree/$core" stamp
	review 0 "${few[@]}" --only '*repeat*' --results r
	[ -z "$(find "$tree" -newer stamp)" ] || fail 'the tree or its git state was touched'
	cmp mail r/review.txt
	sums_up '^Base: [0-9a-f]{12} \("Linux"\) Patched: .* with uncommitted changes Suite: pmu-selftests [0-9a-f]{12} '
	sums_up "Options: --only '\*radix\*'"
	sums_up 'Machines: power10, emulated by QEMU 10\.[0-9.]+: [0-9]+ passed.* power8, emulated .* power9, emulated'
	sums_up 'Changes in behaviour: none seen Failures: none seen'
	sums_up "$common ran: [0-9]+-[0-9]+, [0-9]+ deleted, ran in the base: [0-9]+ .*new_fields.h ran: 1 "
	sums_up 'power8: the counters and registers were not compared'
	sums_up 'Result: no failure and no change; every changed line of code ran'
	sed -n "\\|^SF:$tree/$common\$|,/^end_of_record/p" r/coverage.info >record
	says "^DA:$(grep -n 'return PMC_OF' "$tree/$common" | cut -d: -f1),[1-9][0-9]+$" record
	says '^DA:[0-9]+,0$' record
	[ "$(grep -c '^ok .*registers_test' r/results.ktap)" -eq 3 ]
}

test_a_slip_in_mmcr2_is_a_change_and_the_base_runs_only_once()
{
	git_tree
	edit $common 's/mmcr2 |= MMCR2_FCWAIT(pmc)/mmcr2 |= MMCR2_FCH(pmc)/'
	review 1 --machine power10 "${few[@]}"
	sums_up '- \{r[0-9a-f]+:I[A-Za-z]*\} per task, exclude_idle in mmcr2 for PMC[1-6]: was 0x1, now 0 \([0-9]+ groups\)'
	[ "$(grep -c '^differs: ' out)" -eq 2 ]
	sums_up 'Failures: - ok turns to FAIL: registers_test: each bit of exclude_'
	says "^# rerun: .* --kernel-tree $tree --only registers_test$"
	review 1 --machine power10 "${few[@]}"
	[ "$(grep -Ec '^(Booting|Building the .*kernel)' out)" -eq 2 ] || fail 'the base was built or run again'
	says '^differs: exclude_idle'
}

test_a_new_constraint_and_a_new_choice_of_counters_are_changes()
{
	git_tree
	edit $common 's/^\tif (pmc) {$/\tif (event == 0x24242)\n\t\treturn -1;\n\n&/
		s/for (pmc = 1; pmc <= 4; ++pmc)/for (pmc = 4; pmc >= 1; --pmc)/'
	review 1 --machine power10 "${few[@]}"
	sums_up '- \{r24242\} per task, the verdict: was every member opened, now member 1 refused with EINVAL'
	sums_up 'the counters: was r[0-9a-f]+ on PMC1, now r[0-9a-f]+ on PMC4 '
	lacks '^differs: (pmcxsel|unit)'
	sums_up "$common ran: [0-9]+-[0-9]+, [0-9]+ deleted, ran"
}

test_lines_that_never_run_tables_and_deletions_are_owned_up_to()
{
	git_tree
	edit $core 's/^\tn = n_prev + n_new;/\tn = n_new + n_prev;/; /^\tfirst = 1;/d
		s/^static inline void perf_read_regs(struct pt_regs \*regs)$/& /'
	edit arch/powerpc/perf/power10-events-list.h 's/^EVENT(PM_L2_ST_MISS,.*/EVENT(PM_L2_ST_MISS, 0x26880);/'
	edit arch/powerpc/perf/Makefile '$ a # A remark.'
	edit Documentation/admin-guide/perf/index.rst '$ a A remark.'
	review 4 --machine power10 "${few[@]}"
	says "^$core:[0-9]+: built but not run: n = n_new \+ n_prev;$"
	says "^$core:[0-9]+: deleted, not run in the base: first = 1;$"
	sums_up 'power10-events-list.h built, but cannot be traced: [0-9]+ deleted, cannot be traced: [0-9]+ '
	sums_up 'Makefile cannot be traced: it is not C'
	sums_up 'index.rst none of them is code'
	sums_up 'Result: no failure and no change; some changed code was not built or not run'
}

test_a_driver_that_no_machine_has_is_compiled()
{
	local driver=arch/powerpc/perf/hv-24x7.c

	git_tree
	edit $driver 's/^\tif (event->attr.type != event->pmu->type)/\tif (event->pmu->type != event->attr.type)/'
	review 4 "${few[@]}"
	sums_up "$driver built but not run: no machine has it, so it was only compiled"
	edit $driver '$ a #error broken'
	review 1 "${few[@]}"
	says "^$tree/$driver:[0-9]+:2: error: #error broken"
	sums_up "Failures: - $driver does not compile"
}

test_another_architecture_needs_its_compiler()
{
	! command -v s390x-linux-gnu-gcc || skip 'this host has the compiler'
	git_tree
	edit arch/s390/kernel/perf_cpum_cf.c '$ a int added;'
	review 4
	sums_up 'Machines: none ran .*perf_cpum_cf.c not built: this host lacks s390x-linux-gnu-gcc'
	sums_up 'Result: no test ran'
}

test_a_patch_that_breaks_the_build_fails()
{
	git_tree
	edit $common '$ a #error broken'
	review 1 --machine power10 "${few[@]}"
	sums_up "Failures: - the kernel does not build for ppc64le .*$common: not built"
}

test_an_edit_to_the_core_gets_the_generic_tests_on_power10()
{
	git_tree
	edit kernel/events/core.c 's/^\t\tleader->group_generation = parent_event->group_generation;/\t\tWRITE_ONCE(leader->group_generation,\n\t\t\t   parent_event->group_generation);/'
	in_tree commit -qam 'perf: Write the generation once'
	suite 0 --kernel-tree "$tree" --review HEAD~ --only group_inherit_test
	says '^Patched: +[0-9a-f]{12} \("perf: Write the generation once"\)$'
	says '^Machines: power10, '
	lacks 'power9'
	says '^    ran: [0-9]+-[0-9]+$'
}

test_a_crash_has_its_place_its_group_and_a_rerun_line()
{
	local line

	git_tree
	edit $common 's/^\tif (pmc) {$/\tBUG_ON(event == 0x24242);\n&/'
	line=$(grep -n 'BUG_ON(event' "$tree/$common" | cut -d: -f1)
	review 1 --machine power10 "${few[@]}"
	says "^# trace: +isa207_get_constraint at $common:$line$"
	says "^# trace: +power_pmu_event_init at $core:[0-9]+$"
	says '^# group: +\{r14242,r24242\}  per task, the last that was asked$'
	sums_up "Failures: - group_constraint_radix_scope_qual_test: the kernel oopsed or panicked isa207_get_constraint at $common:$line \{r14242"
	sums_up "built but not run: $line .* takes its coverage along"
	says "^# rerun: .* --kernel-tree $tree --only group_constraint_radix_scope_qual_test$"
}

test_wrong_calls()
{
	git_tree
	suite 2 --review HEAD
	says 'needs --kernel-tree'
	suite 2 --kernel-tree "$tree" --review HEAD
	says 'nothing to review'
	suite 2 --kernel-tree "$tree" --review --nonsense
	says "has no commit '--nonsense'"
	refused 'tests the running kernel' --kernel-tree "$tree" --review HEAD --machine native
	refused 'takes no --compare' --kernel-tree "$tree" --review HEAD --compare "$tree"
	(cd "$tree/kernel/events" && touch new_{0..1000}.c)
	suite 2 --kernel-tree "$tree" --review HEAD
	says 'more than 1000 files differ'
	rm -r "$tree/.git"
	GIT_CEILING_DIRECTORIES=${tree%/*} suite 2 --kernel-tree "$tree" --review HEAD
	says 'without it, use --compare'
}

slow_x86_and_arm_drivers_get_their_own_machines()
{
	git_tree
	edit arch/x86/events/intel/p6.c 's/^\treturn p6_perfmon_event_map\[hw_event\];/\treturn READ_ONCE(p6_perfmon_event_map[hw_event]);/'
	review 0
	sums_up 'Machines: x86-p6, emulated [^,]*(, [0-9]+ [A-Za-z]+)* Changes'
	edit arch/x86/events/intel/core.c '$ a #error broken'
	review 1
	sums_up 'does not build for x86_64'

	git_tree
	edit arch/x86/events/intel/core.c 's/^\(\treturn hsw_get_event_constraints(cpuc, idx\),/\1 + 0,/'
	review 0 --only 'intel_counters*'
	sums_up 'Machines: x86-spr, .* x86-skx, .* arch/x86/events/intel/core.c ran: '

	git_tree
	edit drivers/perf/arm_pmu.c 's/^\tif (is_software_event(event))$/\tif (!!is_software_event(event))/'
	review 0 --only 'pmuv3*'
	sums_up 'Machines: arm64-max, .* arm64-a57, '
}

run_suite "$@"
