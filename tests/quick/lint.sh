#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# The linters, and every architecture's compiler with warnings as errors.
# cost: 120
. "$(dirname "$0")/../lib.sh"
. "$root/tests/tools/lint-lib.sh"

test_clang_format()
{
	cd "$root"
	files '*.[ch]' | xargs -0 clang-format --dry-run -Werror
}

# tests/full/analyzer.sh runs the path-sensitive checks, which take thirty times as long.
test_clang_tidy()
{
	clang_tidy_with '-clang-analyzer-*'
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
	set -- -fsyntax-only -std=gnu11 -Wall -Wextra -Werror -D_GNU_SOURCE -I"$pmu" -Itools -I. \
		-isystem "$selftests"
	files 'tools/*.c' 'tests/tools/*.c' | grep -zEv "^$kernel_code" | xargs -0 gcc "$@"
	for compiler in {powerpc64le,i686,aarch64,riscv64}-linux-gnu-gcc; do
		files 'tools/*.c' | grep -zEv "^($kernel_code|tools/pmu-group|.*/perf_json)" | xargs -0 "$compiler" "$@"
	done
}

test_directories_are_layers()
{
	cd "$root"
	tests/tools/layers.sh
}

# breaks_layers FILE HEADER MESSAGE
breaks_layers()
{
	rm -rf tools && cp -R "$root/tools" .
	echo "#include \"$2\"" >>"$1"
	run 1 "$root/tests/tools/layers.sh"
	says "$3"
}

test_an_include_against_the_layers_is_found()
{
	breaks_layers tools/pmu-run/vm/qemu.c pmu-run/jobs.h 'contains a loop'
	breaks_layers tools/pmu-run/main.c lib/report.h 'main.c may not include from lib$'
	breaks_layers tools/testing/selftests/pmu/lib/report.c tools/lib/exit.h 'report.c may not include'
}

test_the_manual_is_short()
{
	[ "$(cat "$root"/README.md "$root"/docs/*.md | wc -w)" -lt 13000 ]
}

test_links_lead_to_files()
{
	local page link

	cd "$root"
	while IFS=: read -r page link; do
		[ -e "$(dirname "$page")/$link" ] || fail "$page links to $link, which is missing"
	done < <(files '*.md' | xargs -0 grep -oP '\]\(\K(?!https?:)[^)#]+')
}

test_a_lint_without_files_fails()
{
	not files no-such-file
}

run_suite "$@"
