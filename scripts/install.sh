#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# install.sh DESTDIR PREFIX
# Installs the pmu-selftests command, with programs for this machine and for the guests.
set -eu
. "$(dirname "$0")/common.sh"

prefix=$1$2
home=$prefix/libexec/pmu-selftests
umask 022

built=$("$vm/build.sh" programs native)
copy_programs "$built" "$home"
copy_runner "$home"
for arch in ppc64le aarch64 i686 x86_64; do
	if [ $arch != ppc64le ] && ! "$vm/need.sh" $arch 2>/dev/null; then
		say "Leaving out the $arch guests: they need a cross compiler and its C library"
		continue
	fi
	built=$("$vm/build.sh" programs $arch)
	copy_programs "$built" "$home/$arch"
done

mkdir -p "$prefix/bin"
ln -sfn ../libexec/pmu-selftests/run_tests.sh "$prefix/bin/pmu-selftests"
install -D -m 644 "$root/docs/pmu-selftests.1" "$prefix/share/man/man1/pmu-selftests.1"
install -D -m 644 "$root/tools/pmu-run/completion.bash" "$prefix/share/bash-completion/completions/pmu-selftests"
echo "Installed $prefix/bin/pmu-selftests"
