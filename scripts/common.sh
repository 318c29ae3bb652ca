# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh
# Sourced by the scripts of a standalone checkout, which are one folder below its root.

root=$(cd "$(dirname "$0")/.." && pwd)
pmu=$root/tools/testing/selftests/pmu
. "$pmu/vm/cache.sh"
. "$pmu/vm/debian.sh"
