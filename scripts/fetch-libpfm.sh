#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Prints a folder in the user's cache with include/ and lib/libpfm.a: a libpfm4 that runs on this
# host and has the POWER tables. Debian's binary package has only those of the host's own CPUs.
set -eu
. "$(dirname "$0")/common.sh"

build_libpfm()
{
	need make make
	need gcc gcc
	apt_setup "$(dpkg --print-architecture)" deb-src bookworm
	say "Building libpfm4 with its POWER tables (once)"
	private apt-get -qq source --download-only libpfm4 || die "cannot download libpfm4's source"
	mkdir source lib
	tar -xf libpfm4_*.orig.tar.* -C source --no-same-owner --strip-components=1
	MAKEFLAGS='' make -s -j"$(nproc)" -C source/lib ARCH=powerpc CONFIG_PFMLIB_SHARED=n CC=gcc \
		DBG=-w OPTIM=-O2 >build.log 2>&1 || die "cannot build libpfm4: $(tail build.log)"
	mv source/lib/libpfm.a lib
	mv source/include source/COPYING .
	rm -r apt source build.log libpfm4_*
}

cached libpfm-power build_libpfm
echo "$cache/libpfm-power"
