#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# need.sh [--install] NAME...
# Fails, with one message, unless the host has all these of the table in ./packages. With
# --install, a host that has apt gets what it lacks.
set -euf
here=$(dirname "$0")
. "$here/cache.sh"
. "$here/architectures.sh"

install=
[ "${1:-}" != --install ] || { install=yes && shift; }

links_statically()
{
	[ -f "$("${cross}gcc" ${cflags:+"$cflags"} -print-file-name=libc.a)" ]
}

present()
{
	case $1 in
	'<'*) echo "#include $1" | gcc -E -x c - ;;
	/*) [ -e "$1" ] ;;
	*.a) [ -f "$(clang -print-runtime-dir)/${1%.a}-$(uname -m).a" ] ;;
	native) cross='' cflags='' && links_statically ;;
	ppc64le | aarch64 | i686 | x86_64 | riscv64) (set +f && architecture "$1" && links_statically) ;;
	*) command -v "$1" ;;
	esac >/dev/null 2>&1
}

# The host's own architecture takes no cross compiler, and only apt has a use for the keyring.
wanted=$(echo " $* " | sed "s/ $(uname -m) / static /g")
command -v apt-get >/dev/null || wanted=$(echo "$wanted" | sed 's/ keyring / /g')

missing='' debian='' fedora='' suse=''
while read -r name probe on_debian on_fedora on_suse; do
	case $wanted in
	*" ${name:-#} "*) ! present "$probe" || continue ;;
	*) continue ;;
	esac
	case $probe in
	ppc64le | aarch64 | i686 | x86_64 | riscv64) name="a cross compiler and C library for $name" ;;
	native) name='a static C library' ;;
	'<stdio.h>') name='gcc and the C library' ;;
	esac
	missing="${missing:+$missing, }$name"
	debian="$debian,$on_debian" fedora="$fedora,$on_fedora" suse="$suse,$on_suse"
done <"$here/packages"
[ -n "$missing" ] || exit 0

words()
{
	echo "$1" | sed 's/,-//g; s/,/ /g'
}

sudo=
[ "$(id -u)" -eq 0 ] || sudo=sudo
if [ -n "$install" ] && command -v apt-get >/dev/null && command -v "${sudo:-id}" >/dev/null; then
	say "Installing the packages$(words "$debian")"
	# One unreachable third-party source should not stop us; the install says if ours is.
	$sudo apt-get -q update >&2 || true
	# shellcheck disable=SC2046 # a list of words
	$sudo env DEBIAN_FRONTEND=noninteractive apt-get -q install -y --no-install-recommends \
		$(words "$debian") >&2 && exit
fi
die "this host lacks $missing. To install:
  Debian, Ubuntu:  apt install$(words "$debian")
  Fedora, RHEL:    dnf install$(words "$fedora")
  SUSE:            zypper install$(words "$suse")"
