#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Prints a qemu-system-ppc64 that has Power11 and POWER9 DD2.2: the host's if it is new enough,
# or else the one from Debian's backports, unpacked in the user's cache.
set -eu
. "$(dirname "$0")/common.sh"

fetch_qemu()
{
	apt_setup "$(dpkg --print-architecture)" deb bookworm-backports
	unpack qemu-system-ppc
	unpack qemu-system-data './usr/share/qemu/vof*'
	rm -r apt
	# Its own firmware must come before that of the host's older QEMU.
	cat >qemu-system-ppc64 <<-'END'
		#!/bin/sh
		exec "${0%/*}/usr/bin/qemu-system-ppc64" -L "${0%/*}/usr/share/qemu" "$@"
	END
	chmod +x qemu-system-ppc64
}

if qemu-system-ppc64 -cpu help 2>/dev/null | grep -q power11; then
	command -v qemu-system-ppc64
else
	cached qemu-backports fetch_qemu
	echo "$cache/qemu-backports/qemu-system-ppc64"
fi
