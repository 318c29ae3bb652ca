#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# fetch-kernel.sh DEBIAN_ARCH METAPACKAGE
# Prints the path, in the user's cache, of a stock Debian kernel image.
set -eu
here=$(dirname "$0")
. "$here/cache.sh"
. "$here/debian.sh"

cached "boot-$2" fetch "$1" '' "$2" './boot/*'
set -- "$cache/boot-$2"/boot/vmlinu*
echo "$1"
