#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# build-pmu-group.sh host|ppc64le|sanitized [PROGRAM]
# Builds pmu-group, or one of the test programs in tools/pmu-group/build.mk, and prints its path.
set -eu
. "$(dirname "$0")/common.sh"
cd "$root"

variant=${1:-} program=${2:-pmu-group}
out=build/group-$variant

# use FOLDER NAME: make takes no spaces in file names, so it sees the cache through a link.
use()
{
	[ "$(readlink "$out/$2")" = "$1" ] || ln -sfn "$1" "$out/$2"
}

case $variant in
host) compiler=gcc flags= ;;
ppc64le) compiler=powerpc64le-linux-gnu-gcc flags='-static -s -O1' ;;
sanitized)
	compiler=clang
	flags='-O1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all'
	;;
*) die "usage: $0 host|ppc64le|sanitized [PROGRAM]" ;;
esac
need make make
need $compiler $compiler
mkdir -p "$out"
exec 9>"$out/lock"
flock 9

libraries=
if [ "$variant" = ppc64le ]; then
	for package in libpfm4-dev libjansson-dev; do
		folder=$("$pmu/vm/fetch-package.sh" ppc64el $package)
		use "$folder/usr" $package
		flags="$flags -isystem $out/$package/include"
		libraries="$libraries -L$out/$package/lib/powerpc64le-linux-gnu"
	done
else
	folder=$(scripts/fetch-libpfm.sh)
	use "$folder" libpfm
	flags="$flags -isystem $out/libpfm/include"
	libraries=-L$out/libpfm/lib
fi

MAKEFLAGS='' make -s -r -j"$(nproc)" -f tools/pmu-group/build.mk OUT="$out" CC=$compiler \
	VARIANT_FLAGS="$flags" VARIANT_LIBRARIES="$libraries" "$out/$program" >&2 9>&- ||
	die "the build of $program failed"
if [ "$variant/$program" = host/pmu-group ] && ! cmp -s "$out/$program" build/pmu-group; then
	cp --remove-destination "$out/$program" build/pmu-group
fi
echo "$root/$out/$program"
