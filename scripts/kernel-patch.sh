#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Writes the series that adds the suite to a kernel tree, signed off with your git identity, to
# build/patches/, and as one mbox to build/pmu-selftests.patch. The mbox goes to standard output
# too, unless that is a terminal. series/README says how the files are divided among the patches.
set -eu
. "$(dirname "$0")/common.sh"

series=$root/scripts/series
selftests=tools/testing/selftests
heading='PMU GROUP CONSTRAINT SELFTESTS'

"$vm/need.sh" git
framework=$(framework_tree "$vm")
author=$(git -C "$root" var GIT_AUTHOR_IDENT) || die "git needs your name and address to sign off"
name=${author%% <*}
address=${author#*<}
address=${address%%>*}
# shellcheck disable=SC2046 # a list of words
unset $(git rev-parse --local-env-vars)
export GIT_AUTHOR_NAME="$name" GIT_AUTHOR_EMAIL="$address"
export GIT_COMMITTER_NAME="$name" GIT_COMMITTER_EMAIL="$address"
scratch_folder
# The user's settings for diffs, hooks and ignored files must not shape the series.
export HOME="$scratch" XDG_CONFIG_HOME="$scratch" GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1

# maintainers FOLDER...: writes MAINTAINERS, with our entry if it has any folders.
maintainers()
{
	sed "/^$heading\$/,/^\$/d; /^PNI RM3100/,\$d" "$framework/MAINTAINERS"
	if [ $# -gt 0 ]; then
		printf '%s\nM:\t%s <%s>\n' "$heading" "$name" "$address"
		printf 'L:\t%s@vger.kernel.org\n' linux-perf-users linux-kselftest
		printf 'S:\tMaintained\n'
		printf 'F:\t%s/\n' "$@"
		echo
	fi
	sed -n '/^PNI RM3100/,$p' "$framework/MAINTAINERS"
} >MAINTAINERS

# stage PATCH_FOLDER: puts that patch's files in the index.
stage()
(
	cd $selftests/pmu
	sed 's/^!/:(glob,exclude)/; t; s|^/|:(glob,top)|; t; s/^/:(glob)/' "$1/files" |
		xargs -d '\n' git add -- || die "a line of $1/files matches no file"
)

mkdir -p "$scratch/tree/$selftests"
cd "$scratch/tree"
git init -q --template=
git symbolic-ref HEAD refs/heads/series

# Trees differ in the target before ours, so that hunk must have no leading context. Our copy of
# the list starts where the hunk does, and the hunk gets its real line number afterwards.
line=$(sed -n '/^TARGETS += power_supply$/=' "$framework/$selftests/Makefile")
if [ -z "$line" ] || ! grep -q '^PNI RM3100' "$framework/MAINTAINERS"; then
	die "$framework lacks the power_supply selftest or the PNI RM3100 entry, which ours go before"
fi
tail -n "+$line" "$framework/$selftests/Makefile" >$selftests/Makefile
maintainers
git add .
git commit -qm base
base=$(git rev-parse HEAD)
sed -i '1i TARGETS += pmu' $selftests/Makefile

cp -R "$pmu" $selftests
cp -R "$root/tools/pmu-run" "$root/tools/coresight-check" tools
{ sed '/^# The kernel series ends here\.$/,$d' "$root/Makefile" && echo endif; } |
	sed -f "$series/runner-makefile.sed" >tools/pmu-run/Makefile

for patch in "$series"/[0-9]*/; do
	stage "${patch%/}"
	# shellcheck disable=SC2046 # a list of words
	maintainers $(git ls-files tools | grep -Eo "^($selftests/pmu|tools/[^/]+)/" |
		sed '\|^tools/testing/$|d; s|/$||' | uniq)
	git add MAINTAINERS $selftests/Makefile
	git commit -qs -F "$patch/message"
done
left=$(git ls-files --modified --others --exclude-standard)
[ -z "$left" ] || die "no patch of scripts/series has these files:
$left"

git config branch.series.description "$(cat "$series/cover-letter")"
git format-patch -q -o "$scratch/patches" --no-renames --no-signature --cover-letter \
	--cover-from-description=subject "$base"
sed -i "\\|^+++ b/$selftests/Makefile\$|{n; s/.*/@@ -$line,3 +$line,4 @@/}" "$scratch"/patches/0001-*

mkdir -p "$root/build"
cd "$root/build"
# The tests run several of us at once.
exec 9>patches.lock
flock 9
rm -rf patches
cp -R "$scratch/patches" .
# git am stops at a mail that has no patch, so the cover letter stays out.
find patches -name '*.patch' ! -name '0000-*' | sort | xargs cat >pmu-selftests.patch
[ -t 1 ] || cat pmu-selftests.patch
say "Wrote build/patches/ and build/pmu-selftests.patch"
