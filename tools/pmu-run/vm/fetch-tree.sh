#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# fetch-tree.sh [SUITE]
# Prints a folder in the user's cache with Debian's Linux 6.12 source, or with that of SUITE.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
. "$here/cache.sh"

suite=${1:-} source=linux-source-6.12
[ -z "$suite" ] || source=linux-source

extract()
{
	need xz xz-utils
	package=$("$here/fetch-package.sh" amd64 $source "$suite")
	say "Unpacking $source (once)"
	tar -x -I 'xz -T0' -f "$package"/usr/src/linux-source-*.tar.xz --no-same-owner \
		--strip-components=1
}

cached "linux-tree${suite:+-$suite}" extract
echo "$cache/linux-tree${suite:+-$suite}"
