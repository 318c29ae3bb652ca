#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# programs-for.sh ARCH
# Builds the static programs for an architecture, and prints the folder that holds them.
set -eu
. "$(dirname "$0")/common.sh"

case $1 in
ppc64le | ppc64el | powerpc) set -- ppc64le powerpc64le-linux-gnu- ppc64el libpfm4-dev ;;
*) die "unknown architecture '$1'; the architectures are: ppc64le" ;;
esac
[ "$1" != "$(uname -m)" ] || { arch=$1 && shift 2 && set -- "$arch" '' "$@"; }
exec "$pmu/vm/build-programs.sh" all "$@"
