# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2154 # variables that it shares with lib.sh
# For the suites that run linters. Sourced after lib.sh.

# These are compiled only with a kernel tree's headers. It is an extended regular expression.
kernel_code='(tools/pmu-run/devices/[a-z0-9]+-shim|tools/kconfig-needs)'

# files PATHSPEC...: with a NUL after each. A lint that found no file would pass, so that fails.
files()
{
	git -C "$root" ls-files -z --cached --others --exclude-standard -- "$@" | grep -z . ||
		{ echo "no file matches $*" >&2 && return 1; }
}

framework()
{
	echo "$("$scripts/fetch.sh" framework)/$1"
}

# each_changed CONTEXT COMMAND...: runs the command, with % for each file on standard input, but for
# those that passed it before with the same content and CONTEXT. The slow linters use this.
each_changed()
{
	local passed

	passed=$(framework "../lint-$({ echo "$1" && cat "$0" "${BASH_SOURCE[0]}"; } | sha256sum | head -c 16)")
	mkdir -p "$passed"
	# shellcheck disable=SC2016 # the inner shell expands these
	xargs -0 -P "$(nproc)" -I% bash -c 'stamp=$0/$(sha256sum "$1" | sha256sum | head -c 32)
		[ -e "$stamp" ] || { "${@:2}" && touch "$stamp"; }' "$passed" % "${@:2}"
}

# clang_tidy_with CHECKS: which are applied on top of those in .clang-tidy.
clang_tidy_with()
{
	local selftests libpfm

	selftests=$(framework tools/testing/selftests)
	libpfm=$("$scripts/fetch.sh" package ppc64el libpfm4-dev)
	cd "$root" || return
	files '*.c' | grep -zEv "^$kernel_code" | each_changed "$1$(clang-tidy --version && files '*.h' '*.clang-tidy' | xargs -0 cat)" \
		clang-tidy --quiet --checks="$1" % -- -std=gnu11 -D_GNU_SOURCE \
		-DHAVE_LIBPFM -DHAVE_LIBFDT -I"$pmu" -Itools -I. -isystem "$selftests" \
		-isystem "$libpfm/usr/include" 2>&1 | sed '/ generated\.$/d'
}
