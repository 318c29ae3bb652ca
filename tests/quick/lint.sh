#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# The linters, and every architecture's compiler with warnings as errors.
# cost: 300
. "$(dirname "$0")/../lib.sh"

# Only a kernel's build can compile this.
kernel_code=tools/pmu-run/vm/x86-shim

# files PATHSPEC...: with a NUL after each. A lint that found no file would pass, so that fails.
files()
{
	git -C "$root" ls-files -z --cached --others --exclude-standard -- "$@" | grep -zv ^tests/released/ ||
		{ echo "no file matches $*" >&2 && return 1; }
}

framework()
{
	echo "$("$vm/fetch.sh" framework)/$1"
}

# each_changed CONTEXT COMMAND...: runs the command, with % for each file on standard input, but for
# those that passed it before with the same content and CONTEXT. The slow linters use this.
each_changed()
{
	local passed

	passed=$(framework "../lint-$({ echo "$1" && cat "$0"; } | sha256sum | head -c 16)")
	mkdir -p "$passed"
	# shellcheck disable=SC2016 # the inner shell expands these
	xargs -0 -P "$(nproc)" -I% bash -c 'stamp=$0/$(sha256sum "$1" | sha256sum | head -c 32)
		[ -e "$stamp" ] || { "${@:2}" && touch "$stamp"; }' "$passed" % "${@:2}"
}

test_clang_format()
{
	cd "$root"
	files '*.[ch]' | xargs -0 clang-format --dry-run -Werror
}

test_clang_tidy()
{
	local selftests libpfm

	selftests=$(framework tools/testing/selftests)
	libpfm=$("$vm/fetch.sh" package ppc64el libpfm4-dev)
	cd "$root"
	echo 'PROGRAM("a_test", a_test_main)' >"$work/programs.h"
	files '*.c' | grep -zv "^$kernel_code" | each_changed "$(clang-tidy --version && files '*.h' '*.clang-tidy' | xargs -0 cat)" \
		clang-tidy --quiet % -- -std=gnu11 -D_GNU_SOURCE \
		-DHAVE_LIBPFM -DHAVE_LIBFDT -I"$pmu" -Itools -I"$work" -isystem "$selftests" \
		-isystem "$libpfm/usr/include" 2>&1 | sed '/ generated\.$/d'
}

test_shellcheck()
{
	cd "$root"
	files '*.sh' '*.bash' .ci/run | grep -zvx run_tests.sh | xargs -0 shellcheck
}

test_checkpatch()
{
	# Advice that fits only the kernel proper, or that misreads strings and shell words.
	local ignored=AVOID_EXTERNS,EMBEDDED_FUNCTION_NAME,ENOSYS,PREFER_DEFINED_ATTRIBUTE_MACRO
	local checkpatch

	ignored+=,REPEATED_WORD,STATIC_CONST_CHAR_ARRAY
	# FAIL_IF() and SKIP_IF() have to return from their caller.
	ignored+=,MACRO_WITH_FLOW_CONTROL
	checkpatch=$(framework scripts/checkpatch.pl)
	cd "$root"
	files tools/testing/selftests/pmu | each_changed "$(cksum <"$checkpatch")" \
		"$checkpatch" --no-tree --quiet --terse --show-types --no-summary --ignore $ignored --file %
}

test_compilers_have_no_warning()
{
	local selftests compiler

	selftests=$(framework tools/testing/selftests)
	cd "$root"
	echo 'PROGRAM("a_test", a_test_main)' >"$work/programs.h"
	set -- -fsyntax-only -std=gnu11 -Wall -Wextra -Werror -D_GNU_SOURCE -I"$pmu" -Itools -I"$work" \
		-isystem "$selftests"
	files 'tools/*.c' 'tests/tools/*.c' | grep -zv "^$kernel_code" | xargs -0 gcc "$@"
	for compiler in {powerpc64le,i686,aarch64}-linux-gnu-gcc; do
		files 'tools/*.c' | grep -zEv "^($kernel_code|tools/pmu-group)" | xargs -0 "$compiler" "$@"
	done
}

test_a_lint_without_files_fails()
{
	not files no-such-file
}

run_suite "$@"
