#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# install-packages.sh PACKAGE...
# Names the Debian packages among these that are missing, and installs them.
set -eu

if ! command -v dpkg-query >/dev/null; then
	echo "This is not Debian, so nothing is installed. You need the equivalents of: $*" >&2
	exit
fi

missing=
for package; do
	dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
		missing="$missing $package"
done
[ -n "$missing" ] || exit 0

echo "Missing Debian packages:$missing"
sudo=
if [ "$(id -u)" -ne 0 ]; then
	sudo=sudo
	command -v sudo >/dev/null || { echo "Install them as root: there is no sudo." >&2 && exit 2; }
fi
# One unreachable third-party source should not stop us; the install says if ours is.
$sudo apt-get -q update || true
# shellcheck disable=SC2086 # a list of words
$sudo env DEBIAN_FRONTEND=noninteractive apt-get -q install -y --no-install-recommends $missing
