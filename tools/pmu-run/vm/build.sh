#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# build.sh GOAL TARGET [--keep-tables]
# Builds what is stale, and prints the folder that holds it. GOAL is one of the Makefile's:
# runner, list, programs, pmu-group or a test's. TARGET is native, an architecture, or a variant.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
. "$here/cache.sh"
. "$here/architectures.sh"
[ -z "${KERNEL_TREE:-}" ] || KERNEL_TREE=$(framework_tree "$here")
cd "$here/../../.."

goal=$1 arch=$2 cross='' cflags='' libraries='' debian='' needs=cc
case $arch in
native | sanitized | unit) ;;
*) architecture "$arch" && needs=$arch ;;
esac

# Make takes no spaces in file names, so it sees paths relative to the checkout. A kernel tree is
# never written to.
makefile=Makefile out=build/$arch
if [ -f Kconfig ]; then
	makefile=tools/pmu-run/Makefile out=$cache/tools-$(pwd | cksum | cut -d' ' -f1)/$arch
fi

# A checkout that we cannot write to serves as it is, if it was built and not changed since.
if ! { mkdir -p "$out" && touch "$out/lock"; } 2>/dev/null; then
	[ -f "$out/built-$goal" ] || [ -f "$out/built-programs" ] ||
		die "cannot write in $PWD/$out, which is not built; its owner must run this once"
	newest=$(find "$out" -maxdepth 1 -name 'built-*' -printf '%T@ %p\n' | sort -n | tail -n 1)
	changed=$(find tools -name '*.[ch]' -newer "${newest#* }" | head -n 1)
	[ -z "$changed" ] || die "cannot write in $PWD/$out, and $changed has changed since the build"
	cd "$out" && pwd && exit
fi
exec 9>"$out/lock"
flock 9

# A tree that the user names has the last word. Otherwise the last build's framework will do.
take_framework()
{
	[ -n "${KERNEL_TREE:-}" ] || [ ! -s "$out/include/kselftest.h" ] || return 0
	for from in "${out%/*}"/*/include "/lib/modules/$(uname -r)/build/tools/testing/selftests"; do
		[ -n "${KERNEL_TREE:-}" ] || [ ! -s "$from/kselftest.h" ] || break
		from=
	done
	[ -n "$from" ] || from=$(framework_tree "$here")/tools/testing/selftests
	mkdir -p "$out/include"
	for header in "$from"/kselftest*.h; do
		cmp -s "$header" "$out/include/${header##*/}" || cp -f "$header" "$out/include"
	done
}

# use NAME FETCH_ARGUMENT...: lets make find a library from the cache. A download that has failed
# is not tried again for an hour.
use()
{
	link=$out/libraries/$1
	shift
	mkdir -p "$out/libraries"
	[ -z "$(find "$link.failed" -mmin -60 2>/dev/null)" ] || return 0
	if folder=$("$here/fetch.sh" "$@" 2>"$link.log"); then
		[ ! -d "$folder/usr" ] || folder=$folder/usr
		[ "$(readlink "$link")" = "$folder" ] || ln -sfn "$folder" "$link"
	else
		[ ! -w "$cache" ] || need_room
		rm -f "$link" && mv "$link.log" "$link.failed"
	fi
}

# As with the framework, the last build's will do unless the user names a tree.
take_tables()
{
	last=$(cat "$out/pmu-events.from" 2>/dev/null) || last=
	from=${KERNEL_TREE:+$KERNEL_TREE/tools/perf/pmu-events/arch}
	[ -d "$from" ] || from=$last
	[ -d "$from" ] || from=$("$here/fetch.sh" events) || {
		say "Going on without perf's tables: Intel's CPUs and most names will need --events"
		return 0
	}
	[ "$from" != "$last" ] || [ ! -d "$out/pmu-events" ] ||
		[ -n "$(find "$from" "$out/pmu-group" -newer "$out/pmu-events.from" -print -quit)" ] || return 0
	tools/pmu-group/tables.sh "$out/pmu-group" "$from" "$out/pmu-events" 9>&- || die "cannot take perf's tables from $from"
	echo "$from" >"$out/pmu-events.from"
}

host_has_power_tables()
{
	grep -qs PM_LD_REF_L1 "$(gcc -print-file-name=libpfm.so)" "$(gcc -print-file-name=libpfm.a)"
}

case $goal in
runner | list) ;;
pmu-group)
	if [ -n "$cross" ]; then
		use libjansson-dev package "$debian" libjansson-dev
		use libpfm4-dev package "$debian" libpfm4-dev
	else
		needs="$needs jansson"
		host_has_power_tables || use libpfm libpfm
	fi
	;;
*)
	take_framework
	for package in $libraries; do
		use "$package" package "$debian" "$package"
	done
	;;
esac

if [ ! -f "$out/built-$goal" ]; then
	[ "$goal" != list ] || needs=
	# shellcheck disable=SC2086 # a list of words
	"$here/need.sh" make $needs
	[ "$goal" = list ] || say "Building $goal for $arch"
fi
MAKEFLAGS='' make -s -r -j"$(nproc)" -f $makefile OUT="$out" CROSS_COMPILE="$cross" \
	TARGET_FLAGS="$cflags" "$goal" >&2 9>&- || die "the build of $goal for $arch failed"
[ "$goal$cross" != pmu-group ] || [ "${3:-}" = --keep-tables ] || take_tables
touch "$out/built-$goal"
cd "$out"
pwd
