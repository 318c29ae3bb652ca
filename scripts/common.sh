# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh
# Sourced by the scripts of a standalone checkout, which are one folder below its root.

root=$(cd "$(dirname "$0")/.." && pwd)
pmu=$root/tools/testing/selftests/pmu
vm=$root/tools/pmu-run/vm
. "$vm/cache.sh"

# copy_programs FROM TO: the built programs, without what was needed to build them.
copy_programs()
{
	mkdir -p "$2"
	# tar keeps the hard links among them.
	sed 's|.*/||' "$1/programs.list" |
		tar -c -C "$1" -T - pmu-run mirror-tree ask_groups coresight-check programs.list |
		tar -x --no-same-owner -C "$2"
	chmod -R a+rX "$2"
}

# copy_runner TO: run_tests.sh, and the scripts and fragments with which it gets a kernel.
copy_runner()
{
	mkdir -p "$1/vm"
	install -m 755 "$pmu/run_tests.sh" "$1"
	find "$vm" -maxdepth 1 -type f ! -name '*.[ch]' ! -name build.sh -exec cp {} "$1/vm" \;
	cp -r "$vm/x86-shim" "$1/vm"
	git -C "$root" rev-parse --short=12 HEAD >"$1/vm/version" 2>/dev/null || rm "$1/vm/version"
	chmod -R a+rX "$1/vm"
}

# copy_framework TO: makes TO a kernel tree that holds the kselftest framework and no test.
copy_framework()
{
	framework=$(framework_tree "$vm")
	mkdir -p "$1"
	(cd "$framework" && tar -c MAINTAINERS scripts/subarch.include tools/testing/selftests/Makefile \
		tools/testing/selftests/lib.mk tools/testing/selftests/kselftest/ \
		tools/testing/selftests/kselftest*.h) | tar -x --no-same-owner -C "$1"
	chmod -R u+w "$1"
}

scratch_folder()
{
	scratch=$(mktemp -d)
	trap 'rm -rf "$scratch"' EXIT
	trap 'exit 130' HUP INT TERM
}
