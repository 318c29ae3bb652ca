#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# build-programs.sh runner|list|all ARCH [CROSS_COMPILE DEBIAN_ARCH [LIBRARY_PACKAGE...]]
# Builds what is stale for one architecture, and prints the folder that holds it.
set -eu
. "$(dirname "$0")/cache.sh"
cd "$(dirname "$0")/.."

goal=$1 arch=$2 cross=${3:-} debian_arch=${4:-}
shift $(($# < 4 ? $# : 4))

# Make takes no spaces in file names, so it sees only paths relative to this folder.
root=../../../..
build=$root/build
[ -f ../lib.mk ] && build=build
out=$build/$arch

[ "$goal" != runner ] || out=$build/runner

# A checkout that we cannot write to serves as it is, if it was built and not changed since.
if ! { mkdir -p "$out" && touch "$build/lock"; } 2>/dev/null; then
	[ -f "$out/built" ] ||
		die "cannot write in $PWD/$build, where ${out##*/} is not built; its owner must run this once"
	changed=$(find . -path ./build -prune -o -name '*.[ch]' -newer "$out/built" -print | head -n 1)
	[ -z "$changed" ] || die "cannot write in $PWD/$build, and $changed has changed since the build"
	cd "$out" && pwd && exit
fi
need make make
exec 9>"$build/lock"
flock 9

run_make()
{
	[ -f "$out/obj/flags" ] || [ "$goal" = list ] || say "Building ${out##*/}"
	MAKEFLAGS='' make -s -r -j"$(nproc)" OUTPUT="$out" CROSS_COMPILE="$cross" "$@" >&2 9>&- ||
		die "the build for $arch failed"
}

case $goal in
runner)
	need gcc gcc
	run_make -f programs.mk -f rules.mk CC=gcc KSELFTEST_DIR=.. "$out/pmu-run"
	;;
list)
	run_make -f programs.mk -f rules.mk "$out/programs.list"
	;;
all)
	need "${cross}gcc" "gcc${cross:+-${cross%-}}"
	[ -z "$cross" ] || [ -f "$("${cross}gcc" -print-file-name=libc.a)" ] ||
		die "the C library for $arch is missing: install the Debian package libc6-dev-$debian_arch-cross"

	framework=..
	if [ ! -f ../lib.mk ]; then
		framework=$build/framework/tools/testing/selftests
		folder=$($root/scripts/fetch-linux.sh framework)
		ln -sfn "$folder" "$build/framework"
	fi

	includes='' libraries=''
	for package; do
		if folder=$(vm/fetch-package.sh "$debian_arch" "$package"); then
			ln -sfn "$folder" "$out/$package"
			includes="$includes -isystem $out/$package/usr/include"
			for path in "$out/$package"/usr/lib/*-linux-*; do
				libraries="$libraries -L$path"
			done
		else
			say "Going on without $package: the cases that need it will skip"
		fi
	done
	run_make KSELFTEST_DIR="$framework" KHDR_INCLUDES="-I.$includes" USERLDFLAGS="-s$libraries" \
		V=1 all
	;;
esac
[ "$goal" = list ] || touch "$out/built"
cd "$out"
pwd
