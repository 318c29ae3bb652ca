#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# The folder as part of a kernel tree, where it arrives by `make kernel-patch`.
# cost: 90
. "$(dirname "$0")/../lib.sh"

unset MAKEFLAGS MAKELEVEL
export GIT_AUTHOR_NAME=pmu-selftests GIT_AUTHOR_EMAIL=pmu-selftests@example.org
selftests=tree/tools/testing/selftests

patched_tree()
{
	cp -R "$("$root/scripts/fetch-linux.sh" framework)" tree
	make -s -C "$root" kernel-patch >suite.patch
	(cd tree && git apply ../suite.patch)
}

in_tree()
{
	run 0 make -C $selftests -j"$(nproc)" TARGETS=pmu FORCE_TARGETS=1 USERCFLAGS='-O0 -g0' "$@"
}

test_the_patch_applies_and_checkpatch_finds_no_error()
{
	patched_tree
	says '^TARGETS \+= pmu$' $selftests/Makefile
	diff -r "$pmu" $selftests/pmu
	tree/scripts/checkpatch.pl --no-tree --terse suite.patch >out || true
	says '^total: 0 errors'
}

test_native_build_in_the_tree_and_out_of_it()
{
	use_host_tools
	patched_tree
	in_tree O="$work/o" run_tests
	says '^ok [0-9]+ selftests: pmu: group_constraint_repeat_test # SKIP'
	lacks '^not ok'
	in_tree O="$work/o" gen_tar
	tar -tf o/kselftest/kselftest_install/kselftest-packages/kselftest.tar.gz >out
	says '^./pmu/group_constraint_repeat_test$'
	diff -r "$pmu" $selftests/pmu

	in_tree gen_tar
	run 4 $selftests/kselftest_install/pmu/run_tests.sh --machine native --only '*repeat*'
	in_tree clean
	diff -r "$pmu" $selftests/pmu
}

test_installed_run_kselftest_runs_in_the_guest()
{
	use_host_tools
	patched_tree
	new_kit
	in_tree CROSS_COMPILE=powerpc64le-linux-gnu- O="$work/o" USERLDFLAGS=-s install \
		KSFT_INSTALL_PATH="$work/kit/rootfs/ks"
	in_guest --timeout 200 <<<'/ks/run_kselftest.sh -t pmu:group_constraint_repeat_test -t pmu:random_sweep_test'
	says '^ok 1 selftests: pmu: group_constraint_repeat_test$'
	says '^ok 2 selftests: pmu: random_sweep_test$'
}

test_make_kselftest_fails_on_a_failure()
{
	copy_checkout copy
	find copy/tools/testing -name '*_test.c' ! -name '*repeat*' -delete
	run 0 make -s -C copy kselftest
	says '^0 passed, 0 failed, 1 skipped$'
	echo 'int main(void) { return 1; }' >copy/tools/testing/selftests/pmu/event_code_tests/bad_test.c
	run 2 make -s -C copy kselftest
	says '^0 passed, 1 failed, 1 skipped$'
}

run_suite "$@"
