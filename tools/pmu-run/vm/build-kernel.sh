#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# build-kernel.sh TREE ARCH CROSS_COMPILE IMAGE FRAGMENT [EDITS]
# Builds a minimal kernel from TREE in the user's cache, and prints the path of its image.
# EDITS are applied to a copy: see edit-tree.sh.
# Exits 1 if the tree does not build, and 2 if we cannot try.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
. "$here/cache.sh"

if [ ! -f "$1/Kconfig" ] || [ ! -d "$1/arch/$2" ]; then
	die "$1 is not a kernel tree: it has no Kconfig or no arch/$2"
fi
tree=$(cd "$1" && pwd -P)
arch=$2 cross=$3 image=$4 fragment=$5 edits=${6:-}

need make make
need "${cross}gcc" "gcc-${cross%-}"
need flex flex
need bison bison
need bc bc

out=$cache/build-${fragment%.config}-$(echo "$tree" | cksum | cut -d' ' -f1)
case $tree$out in
*[\ :]*) die "the kernel's build takes no space or colon in a path: $tree, $out" ;;
esac
mkdir -p "$out" || die "cannot create $out"
exec 9>"$out.lock"
flock 9

# Kbuild refuses O= on a tree that was configured or built in place, so build a copy of that.
source=$tree
if [ -e "$tree/.config" ] || [ -d "$tree/include/config" ] ||
	[ -d "$tree/arch/$arch/include/generated" ]; then
	need rsync rsync
	source=$out.source
	# Kbuild keeps a .NAME.cmd beside each file that it made.
	(cd "$tree" && find . -name .git -prune -o -name '.*.cmd' -print) |
		sed -E 's|^\.(.*/)\.([^/]*)\.cmd$|\1\2|' |
		rsync -a --delete --exclude-from=- --exclude='.*' --exclude=/include/config \
			--exclude=generated --exclude='*.[oa]' --exclude='/vmlinux*' \
			"$tree/" "$source/" || die "cannot copy $tree"
fi

if [ -n "$edits" ]; then
	"$here/edit-tree.sh" "$source" "$here/$edits" "$out.edited"
	source=$out.edited
fi

kbuild()
{
	# A fixed stamp and version keep an unchanged tree from being linked again.
	MAKEFLAGS='' make -s -C "$source" O="$out" ARCH="$arch" CROSS_COMPILE="$cross" \
		KBUILD_BUILD_TIMESTAMP=@0 KBUILD_BUILD_VERSION=1 LOCALVERSION= "$@" >&2 ||
		{ say "pmu-selftests: the kernel in $tree does not build" && exit 1; }
}

if ! cat "$here/common.config" "$here/$fragment" | cmp -s - "$out/fragment"; then
	say "Configuring and building a kernel from $tree; the first build takes minutes"
	cat "$here/common.config" "$here/$fragment" >"$out/fragment.new" || die "cannot write in $out"
	kbuild KCONFIG_ALLCONFIG="$out/fragment.new" allnoconfig
	mv "$out/fragment.new" "$out/fragment" || die "cannot write in $out"
else
	say "Building the kernel from $tree"
fi
# Make would take what a killed build left empty, or an image that was damaged since, as done.
if ! cksum <"$out/$image" 2>/dev/null | cmp -s - "$out/image.sum"; then
	rm -f "$out/$image" "$out/vmlinux"
	find "$out" -name '*.o' -size 0 -delete
fi 2>/dev/null
rm -f "$out/image.sum"
# A tree that moved to another commit may have new options; they take their defaults.
kbuild -j"$(nproc)" "${image##*/}" </dev/null
[ ! -f "$out/$image" ] || cksum <"$out/$image" >"$out/image.sum"
echo "$out/$image"
