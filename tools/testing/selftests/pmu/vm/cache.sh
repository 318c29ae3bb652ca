# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh
# The user's cache of downloads and kernel builds. Sourced by the scripts that fill it.

cache=${PMU_SELFTESTS_CACHE:-${XDG_CACHE_HOME:-${HOME:?set HOME or PMU_SELFTESTS_CACHE}/.cache}/pmu-selftests}
case $cache in
/*) ;;
*) cache=$PWD/$cache ;;
esac

say()
{
	echo "$*" >&2
}

die()
{
	say "pmu-selftests: $*"
	exit 2
}

# need COMMAND PACKAGE
need()
{
	command -v "$1" >/dev/null || die "$1 is missing: install the Debian package $2"
}

# cached ENTRY FUNCTION [ARG...]
# Unless the cache has ENTRY, calls FUNCTION in an empty folder that then becomes it. An entry
# is therefore whole or absent, whatever interrupts us and however many of us run at once.
cached()
(
	entry=$cache/$1
	shift
	[ -d "$entry" ] && exit
	mkdir -p "$cache" || die "cannot create $cache; set PMU_SELFTESTS_CACHE to a writable folder"
	exec 9>"$entry.lock"
	flock 9
	[ -d "$entry" ] && exit
	trap 'cd / && rm -rf "$entry.partial"' EXIT
	trap 'exit 130' HUP INT TERM
	rm -rf "$entry.partial"
	mkdir "$entry.partial"
	cd "$entry.partial" || exit
	"$@" >&2
	mv "$entry.partial" "$entry"
)
