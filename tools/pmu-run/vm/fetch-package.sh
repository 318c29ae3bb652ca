#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# fetch-package.sh DEBIAN_ARCH PACKAGE [SUITE]
# Prints the folder in the user's cache that holds the unpacked package.
set -eu
here=$(dirname "$0")
. "$here/cache.sh"
. "$here/debian.sh"

entry=$2-$1${3:+-$3}
cached "$entry" fetch "$1" "${3:-}" "$2"
echo "$cache/$entry"
