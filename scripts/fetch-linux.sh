#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# fetch-linux.sh framework|tree
# Prints a folder in the user's cache with files of Debian's Linux 6.12 source: the whole tree,
# or only the kselftest framework and what `make check` reads.
set -eu
. "$(dirname "$0")/common.sh"

extract()
{
	need xz xz-utils
	package=$("$pmu/vm/fetch-package.sh" amd64 linux-source-6.12)
	say "Unpacking the $part of linux-source-6.12 (once)"
	tar -x -I 'xz -T0' -f "$package/usr/src/linux-source-6.12.tar.xz" --no-same-owner \
		--strip-components=1 --wildcards --no-wildcards-match-slash "$@"
}

part=$1
selftests='*/tools/testing/selftests'
case $part in
framework)
	cached linux-framework extract "$selftests/Makefile" "$selftests/lib.mk" \
		"$selftests/kselftest*" "$selftests/run_kselftest.sh" '*/scripts/subarch.include' \
		"$selftests/powerpc/pmu/event_code_tests" '*/scripts/checkpatch.pl' \
		'*/scripts/spelling.txt' '*/scripts/const_structs.checkpatch' \
		'*/tools/perf/pmu-events/arch/powerpc'
	;;
tree)
	exec "$pmu/vm/fetch-tree.sh"
	;;
*)
	die "usage: $0 framework|tree"
	;;
esac
echo "$cache/linux-$part"
