#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# programs-for.sh ARCH
# Builds the static programs for an architecture, and prints the folder that holds them.
set -eu
. "$(dirname "$0")/common.sh"

case $1 in
ppc64le | ppc64el | powerpc) set -- ppc64le powerpc64le-linux-gnu- ppc64el libpfm4-dev ;;
aarch64 | arm64) set -- aarch64 aarch64-linux-gnu- arm64 libfdt-dev ;;
i686 | i386) set -- i686 i686-linux-gnu- i386 ;;
x86_64 | amd64) set -- x86_64 x86_64-linux-gnu- amd64 ;;
*) die "unknown architecture '$1'; the architectures are: ppc64le aarch64 i686 x86_64" ;;
esac
[ "$1" != "$(uname -m)" ] || { arch=$1 && shift 2 && set -- "$arch" '' "$@"; }
exec "$pmu/vm/build-programs.sh" all "$@"
