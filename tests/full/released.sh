#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# What users wrote or stored for a release keeps working. tests/released has samples of it, which
# must never be edited.
# cost: 40
. "$(dirname "$0")/../lib.sh"

samples=$root/tests/released/3566a27

test_programs_compile_and_pass_as_they_are()
{
	local folder=copy/tools/testing/selftests/pmu

	copy_checkout copy
	sed -i 's/-O2 -g/-O0 -Werror/' copy/Makefile
	rm $folder/*_tests/*_test.c
	cp -R "$samples"/*_tests $folder
	# Any other file of those folders is linked into the programs.
	echo 'int helper(void) { return 4; }' >$folder/sweep_tests/helper.c
	echo 'int helper(void); int main(void) { return __builtin_puts("1..0 # SKIP") ? helper() : 1; }' \
		>$folder/sweep_tests/helped_test.c
	run 0 copy/run_tests.sh --kernel "$(small_kernel)" --sweep 5000
	[ "$(grep -c '^ok ' out)" -eq "$(find "$samples" -name '*_test.c' | wc -l)" ]
	run 1 copy/run_tests.sh --kernel "$(small_kernel)" --only '*radix*' --append pmu_fault=radix-dropped
}

test_every_program_of_the_release_still_compiles()
{
	local released=$pmu/lib/compat/released

	git -C "$root" archive 3566a27:tools/testing/selftests/pmu >old.tar || skip 'this clone lacks the release'
	mkdir old
	tar -xf old.tar -C old --wildcards --transform 's|.*/||' '*_tests/*_test.c'
	gcc -fsyntax-only -std=gnu11 -Wall -Wextra -Werror -D_GNU_SOURCE= -I"$pmu" -I"$root/tools" \
		-I"$("$vm/fetch.sh" framework)/tools/testing/selftests" -iquote "$released" \
		-include "$released/names.h" old/*.c
}

test_a_verdict_file_opens_whole()
{
	suite 0 --kernel "$(small_kernel)" --groups "$samples/verdicts" --verdicts again
	cmp "$samples/verdicts" again
}

test_flags_and_make_targets_are_still_there()
{
	local word

	suite 0 --help
	"$(tool pmu-group native)" --help >>out
	while read -r word; do
		case $word in
		--*) says "^  $word " ;;
		*) MAKEFLAGS='' make -s -n -C "$root" "$word" >/dev/null ;;
		esac
	done <"$samples/interface"
}

test_the_tarball_has_its_name_and_files()
{
	tar -tf "$root/$(once dist make -s -C "$root" dist ARCH=ppc64le | tail -n 1)" >out
	# Programs of other architectures could only skip there, but scripts may name them.
	! grep -vxFf out "$samples/tarball" || fail 'the tarball lacks those'
}

run_suite "$@"
