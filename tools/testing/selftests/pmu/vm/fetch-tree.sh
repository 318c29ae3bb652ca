#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Prints a folder in the user's cache with Debian's Linux 6.12 source.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
. "$here/cache.sh"

extract()
{
	need xz xz-utils
	package=$("$here/fetch-package.sh" amd64 linux-source-6.12)
	say "Unpacking linux-source-6.12 (once)"
	tar -x -I 'xz -T0' -f "$package/usr/src/linux-source-6.12.tar.xz" --no-same-owner \
		--strip-components=1
}

cached linux-tree extract
echo "$cache/linux-tree"
