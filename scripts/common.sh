# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh
# Sourced by the scripts of a standalone checkout, which are one folder below its root.

root=$(cd "$(dirname "$0")/.." && pwd)
pmu=$root/tools/testing/selftests/pmu
. "$pmu/vm/cache.sh"
. "$pmu/vm/debian.sh"

# copy_programs FROM TO: the built programs, without what was needed to build them.
copy_programs()
{
	mkdir -p "$2"
	# tar keeps the hard links among them.
	sed 's|.*/||' "$1/programs.list" | tar -c -C "$1" -T - pmu-run ask_groups programs.list |
		tar -x --no-same-owner -C "$2"
	chmod -R a+rX "$2"
}

# copy_runner TO: run_tests.sh, and the scripts and fragments with which it gets a kernel.
copy_runner()
{
	mkdir -p "$1/vm"
	install -m 755 "$pmu/run_tests.sh" "$1"
	find "$pmu/vm" -type f ! -name '*.[ch]' ! -name build-programs.sh -exec cp {} "$1/vm" \;
	chmod -R a+rX "$1/vm"
}

# copy_selftests TO: makes TO a kernel tree that holds the kselftest framework and our folder.
copy_selftests()
{
	framework=$("$root/scripts/fetch-linux.sh" framework)
	mkdir -p "$1"
	cp -R "$framework/." "$1"
	cp -R "$pmu" "$1/tools/testing/selftests"
}

scratch_folder()
{
	scratch=$(mktemp -d)
	trap 'rm -rf "$scratch"' EXIT
	trap 'exit 130' HUP INT TERM
}
