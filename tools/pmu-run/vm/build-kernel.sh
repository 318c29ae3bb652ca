#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# build-kernel.sh MIRROR_PROGRAM TREE ARCH
# Builds a minimal kernel from TREE in the user's cache, and prints the path of its image, which no
# later build replaces. Exits 1 if the tree does not build, and 2 if we cannot try.
#
# What is built is a mirror of TREE, which all trees of one version share. So TREE is only read,
# may have been built in place, and costs only the files in which it differs from the last one.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
. "$here/cache.sh"
. "$here/architectures.sh"

architecture "$3"
if [ ! -f "$2/Kconfig" ] || [ ! -d "$2/arch/$kernel_arch" ]; then
	die "$2 is not a kernel tree: it has no Kconfig or no arch/$kernel_arch"
fi
tree=$(cd "$2" && pwd -P)
version=$(sed -En 's/^(VERSION|PATCHLEVEL) = ([0-9]+)$/\2/p' "$tree/Makefile" | paste -sd.)
home=$cache/kernel-$arch-$version
out=$home/build
case $home in
*[\ :]*) die "the kernel's build takes no space or colon in the cache's path: $cache" ;;
esac
mkdir -p "$out" "$cache/images" || die "cannot create $out"
exec 9>"$home/lock"
flock 9

# keep_newest COUNT FOLDER...: a bisection would otherwise fill the disk.
keep_newest()
{
	count=$1
	shift
	stat -c '%Y %n' "$@" | sort -rn | tail -n +$((count + 1)) | while read -r _ folder; do
		flock -n "$folder/lock" rm -rf "$folder" || true
	done
}

touch "$home"
keep_newest 3 "$cache/kernel-$arch"-*

# Files of our own cache can be shared by hard links. A user's must keep their link counts.
case $tree in
"$(cd "$cache" && pwd -P)"/*) "$1" "$tree" "$home/source" --link ;;
*) "$1" "$tree" "$home/source" ;;
esac
source=$home/source
if [ -n "$edits" ]; then
	"$here/edit-tree.sh" "$source" "$here/$edits" "$home/edited"
	source=$home/edited
fi

kbuild()
{
	status=0
	# A fixed stamp and version keep an unchanged tree from being linked again.
	MAKEFLAGS='' make -s -C "$source" O="$out" ARCH="$kernel_arch" CROSS_COMPILE="$cross" \
		KBUILD_BUILD_TIMESTAMP=@0 KBUILD_BUILD_VERSION=1 LOCALVERSION= "$@" \
		>"$out/log" 2>&1 </dev/null || status=1
	# The compiler's messages then name the user's files.
	TREE=$tree/ awk -v mirror="$source/" '{ at = index($0, mirror) }
		at { $0 = substr($0, 1, at - 1) ENVIRON["TREE"] substr($0, at + length(mirror)) } 1' \
		"$out/log" >&2
	[ $status -eq 0 ] || { say "pmu-selftests: the kernel in $tree does not build" && exit 1; }
}

cat "$here/common.config" "$here/$arch.config" >"$out/fragment.new" || die "cannot write in $out"
if cmp -s "$out/fragment.new" "$out/fragment"; then
	say "Building the kernel from $tree"
else
	say "Configuring and building a kernel from $tree; the first build takes minutes"
fi
# Each time, so that what one tree's Kconfig allowed never lingers for the next.
cp -p "$out/.config" "$out/config.before" 2>/dev/null || true
kbuild KCONFIG_ALLCONFIG="$out/fragment.new" allnoconfig
! cmp -s "$out/.config" "$out/config.before" || touch -r "$out/config.before" "$out/.config"
mv "$out/fragment.new" "$out/fragment"

# Make would take what a killed build left empty, or an image that was damaged since, as done.
if ! cksum <"$out/$image" | cmp -s - "$out/image.sum"; then
	rm -f "$out/$image" "$out/vmlinux"
	find "$out" -name '*.o' -size 0 -delete
fi 2>/dev/null
rm -f "$out/image.sum"
kbuild -j"$(nproc)" "${image##*/}"
cksum <"$out/$image" >"$out/image.sum"

kept=$cache/images/$arch-$(sha256sum <"$out/$image" | head -c 12)
mkdir -p "$kept"
cmp -s "$out/$image" "$kept/${image##*/}" || cp --remove-destination "$out/$image" "$kept"
touch "$kept"
keep_newest 50 "$cache/images"/*
echo "$kept/${image##*/}"
