#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# The directory as part of a kernel tree, where it arrives by `make kernel-patch`.
# cost: 120
. "$(dirname "$0")/../lib.sh"
. "$root/tests/tools/series-lib.sh"

# patched_tree LAST: makes ./tree, the framework with the patches up to that number.
patched_tree()
{
	make_series
	cp -R "$("$scripts/fetch.sh" framework)" tree
	seq -f 'copy/build/patches/%04g-*' "$1" | xargs -I% sh -c 'cat %' | (cd tree && git apply)
}

test_the_series_applies_and_adds_up_to_the_checkout()
{
	local signer="$GIT_AUTHOR_NAME <$GIT_AUTHOR_EMAIL>"

	make_series
	[ ! -s printed ]
	says 'only under emulation' copy/build/patches/0000-cover-letter.patch
	lacks '\*\*\*' copy/build/patches/0000-cover-letter.patch
	lacks '^Signed-off-by' mbox
	# Only the first patch changes files that are there already, and those are Linux's two lists.
	[ "$(grep -c '^--- a/' mbox)" -eq 2 ]
	[ "$(grep '^+++ b/' mbox | grep -vc /selftests/pmu/)" -eq 2 ]

	cp -R "$("$scripts/fetch.sh" framework)" tree
	# Later kernels have a target between ours and the one that 6.12 has before it.
	sed -i '/^TARGETS += power_supply$/i TARGETS += pipe' $selftests/Makefile
	cp -R tree patched
	start_repository
	git -C tree am -q ../mbox
	patch -s -d patched -p1 -F0 --no-backup-if-mismatch <mbox
	diff -r -x .git tree patched
	equals_the_checkout
	grep -A1 pipe $selftests/Makefile | grep -qx 'TARGETS += pmu'
	says "^M:	$signer$" tree/MAINTAINERS
	says '^F:	tools/testing/selftests/pmu/$' tree/MAINTAINERS

	make -s -C copy kernel-patch SIGNOFF=1
	[ "$(grep -c "^Signed-off-by: $signer$" copy/build/pmu-selftests.patch)" -eq "$(grep -c '^Subject: ' mbox)" ]
}

test_checkpatch_finds_no_error_in_the_series()
{
	local checkpatch patch

	checkpatch=$("$scripts/fetch.sh" framework)/scripts/checkpatch.pl
	make_series
	for patch in copy/build/patches/00{0[1-9],1?}-*; do
		"$checkpatch" --no-tree --no-signoff --terse --showfile "$patch" >out || true
		says '^total: 0 errors'
	done
}

test_a_kernel_tree_needs_no_download_and_may_have_the_series()
{
	patched_tree 15
	cp -R tree before
	PMU_SELFTESTS_CACHE=$work/cache run 0 make -s -C copy kernel-patch KERNEL_TREE="$work/tree"
	[ ! -e cache ]
	diff -r before tree
	diff <(grep '^[-+ ]' mbox) <(grep '^[-+ ]' copy/build/pmu-selftests.patch)

	sed -i /power_supply/d $selftests/Makefile
	run 2 make -s -C copy kernel-patch KERNEL_TREE="$work/tree"
	says 'lacks the power_supply selftest'
}

test_a_file_in_no_patch_is_an_error()
{
	copy_checkout copy
	echo stray >copy/tools/testing/selftests/pmu/lib/stray.txt
	sed -i '/^Makefile$/d' copy/scripts/release/series/01-*/files
	run 2 make -s -C copy kernel-patch
	says '/pmu/lib/stray.txt$'
	says '/pmu/Makefile$'
	[ ! -e copy/build/pmu-selftests.patch ]
}

test_native_build_in_the_tree_and_out_of_it()
{
	use_host_tools
	patched_tree 15
	in_tree O="$work/o" gen_tar
	tar -tf o/kselftest/kselftest_install/kselftest-packages/kselftest.tar.gz >out
	says '^./pmu/random_sweep_test$'
	says '^./pmu/run_tests.sh$'
	[ "$(uname -m)" = ppc64le ] || lacks group_constraint
	equals_the_checkout

	# Two builds of every program would take too long.
	find {copy,tree}/tools/testing -name '*_test.c' ! -name 'random*' -delete
	PMU_SWEEP=100 in_tree run_tests
	says '^ok 1 selftests: pmu: random_sweep_test'
	start_repository
	git -C tree ls-files -o --exclude-standard tools/testing/selftests/pmu >out
	lacks '_test$|\.o$'
	in_tree clean
	equals_the_checkout
}

test_the_intel_sweeps_find_their_table_in_a_kernel_tree()
{
	use_host_tools
	patched_tree 15
	mkdir -p tree/tools/perf/pmu-events
	ln -s "$("$scripts/fetch.sh" events)" tree/tools/perf/pmu-events/arch
	find $selftests/pmu -name '*_test.c' ! -name 'random*' -delete
	in_tree CROSS_COMPILE=x86_64-linux-gnu- O="$work/o" install KSFT_INSTALL_PATH="$work/ks"
	"$(tool pmu-group native)" table --pmu spr "$("$scripts/fetch.sh" events)" | cmp - ks/pmu/event_tables/spr
	time_limit=3000 suite 0 --machine x86-spr --add ks/pmu --exec '
		unset PMU_EVENT_TABLE
		PMU_SWEEP=300 pmu/random_sweep_test || exit
		rm -r pmu/event_tables
		! pmu/random_sweep_test'
	says '^ok 1 kernel and model agree on random groups'
	says "SKIP needs perf's table"
}

test_the_first_tests_run_in_a_guest()
{
	use_host_tools
	patched_tree 5
	# It has nothing for other architectures, which must not break their builds.
	in_tree ARCH=riscv O="$work/other" install
	install_for_guest
	in_guest --timeout 200 <<<'/ks/run_kselftest.sh && /ks/pmu/run_tests.sh'
	says '^ok 4 selftests: pmu: group_constraint_repeat_test$'
	says '^programs: 4 passed, 0 failed, 0 skipped$'
}

test_without_the_runner_a_rerun_line_reproduces_its_failure()
{
	use_host_tools
	patched_tree 12
	find $selftests/pmu -name '*_test.c' ! -name '*radix*' ! -name 'random*' -delete
	install_for_guest
	in_guest --timeout 200 --append pmu_fault=radix-dropped <<-'END'
		/ks/pmu/run_tests.sh --sweep 300 >/tmp/first || echo "first: $?"
		sed -n 's/^# rerun: *//p' /tmp/first | sort -u | while read -r command; do
			sh -c "$command" >/dev/null || echo "$?: $command"
		done
	END
	says '^first: 1$'
	says '^1: /ks/pmu/run_tests.sh --only group_constraint_radix_scope_qual_test'
	lacks '^[02-9]'
}

test_exit_codes_without_the_runner()
{
	local status

	mkdir -p a/b/c/pmu && cd a/b/c/pmu
	cp "$pmu/run_tests.sh" .
	run 2 ./run_tests.sh
	says 'Run make'
	for status in 0 1 4; do
		# shellcheck disable=SC2016 # the program expands them
		printf '#!/bin/sh\necho "seed $PMU_SEED sweep $PMU_SWEEP"\nexit %s\n' $status >exit${status}_test
	done
	chmod +x ./*_test
	run 0 ./run_tests.sh --machine native --only 'exit[04]*' --seed 7 --sweep=9
	says '^seed 7 sweep 9$'
	ends_with '^programs: 1 passed, 0 failed, 1 skipped$'
	run 1 ./run_tests.sh
	run 4 ./run_tests.sh --only exit4_test
	# shellcheck disable=SC2016 # the program expands it
	printf '#!/bin/sh\necho "device $PMU_DEVICE"\n' >any_pmu_laws_test
	chmod +x any_pmu_laws_test
	run 0 ./run_tests.sh --pmu-device msr
	says '^device msr$'
	ends_with '^programs: 1 passed, 0 failed, 0 skipped$'
	cp exit4_test group_constraint_a_test
	mv exit1_test failing
	run 4 ./run_tests.sh
	says '^No constraint of the core PMU was checked'
	cp exit0_test group_constraint_b_test
	run 0 ./run_tests.sh
	run 0 ./run_tests.sh --list
	lacks seed
	run 2 ./run_tests.sh --only nothing
	run 2 ./run_tests.sh --machine power10
	says 'needs tools/pmu-run'
	run 2 ./run_tests.sh --seed
	run 2 ./run_tests.sh --seed many
	lacks '^seed'
}

test_make_kselftest_fails_on_a_failure()
{
	local dir=copy/tools/testing/selftests/pmu/sweep_tests

	export USERCFLAGS=-O0
	copy_checkout copy
	find copy/tools/testing -name '*_test.c' -delete
	echo 'int main(void) { return 4; }' >$dir/absent_test.c
	run 0 make -s -C copy kselftest
	says '^0 passed, 0 failed, 1 skipped$'
	echo 'int main(void) { return 1; }' >$dir/bad_test.c
	run 2 make -s -C copy kselftest
	says '^0 passed, 1 failed, 1 skipped$'
}

run_suite "$@"
