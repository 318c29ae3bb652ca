#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# fetch-package.sh DEBIAN_ARCH PACKAGE
# Prints the folder in the user's cache that holds the unpacked package.
set -eu
here=$(dirname "$0")
. "$here/cache.sh"
. "$here/debian.sh"

cached "$2-$1" fetch "$1" "$2"
echo "$cache/$2-$1"
