#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# lpar-module.sh IMAGE
# Prints a directory of guest files with the PowerVM shim as a module for a packaged kernel, which is
# PREFIX/boot/vmlinux-RELEASE, with PREFIX/usr/src/linux-headers-RELEASE. For any other it prints nothing,
# and exits 1 unless that has the shim built in.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
. "$here/cache.sh"
. "$here/architectures.sh"
architecture ppc64le-lpar
shim=$here/../tools/pmu-run/devices/$shim

image=$(readlink -f "$1")
release=${image##*/vmlinux-}
sources=${image%/*/*}/usr/src
[ -d "$sources/linux-headers-$release" ] || exec grep -qaF powervm_shim.ticks "$image"

build_module()
{
	"$here/need.sh" make "$arch"
	say "Building the PowerVM shim for Linux $release (once)"
	mkdir source modules
	cp "$shim"/*.c source
	printf '%s\n' 'obj-m := powervm_shim.o' 'powervm_shim-y := module.o' >source/Kbuild
	MAKEFLAGS='' make -s -C "$sources/linux-headers-${release%%-*}-common" O="$sources/linux-headers-$release" \
		M="$PWD/source" ARCH=powerpc CROSS_COMPILE="$cross" CONFIG_DEBUG_INFO_BTF_MODULES= modules ||
		die "cannot build the PowerVM shim for $image"
	"${cross}strip" -g -o modules/powervm_shim.ko source/powervm_shim.ko
	rm -r source
}

entry=shim-$release-$({ cat "$shim"/*.c && stat -c '%s %y' "$image"; } | cksum | cut -d' ' -f1)
cached "$entry" build_module
echo "$cache/$entry"
