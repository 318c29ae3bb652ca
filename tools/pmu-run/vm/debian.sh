# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh
# Downloads Debian 12 packages of any architecture, without root and without touching the
# host's package state. Sourced after cache.sh, and used inside cached().

# mirror PATTERN: the host's own apt source for a release whose name matches.
mirror()
{
	# shellcheck disable=SC2016 # apt expands these, not the shell
	apt-get indextargets --no-release-info --format '$(RELEASE) $(COMPONENT) $(REPO_URI)' |
		sed -En "s/^($1) main //p" | head -n 1
}

# apt_setup ARCH [SOURCE_LINE_TYPE [SUITE]]: gives apt a private state in ./apt.
apt_setup()
{
	need apt-get apt
	releases='bookworm|trixie|forky|sid|(old)*stable|testing|unstable'
	main=${DEBIAN_MIRROR:-$(mirror "$releases")}
	security=${DEBIAN_SECURITY_MIRROR:-$(mirror "($releases)-security")}
	[ -n "$main" ] ||
		die "apt knows no Debian mirror here: set DEBIAN_MIRROR and DEBIAN_SECURITY_MIRROR"
	keyring=/usr/share/keyrings/debian-archive-keyring.gpg
	[ -r $keyring ] || die "$keyring is missing: install the package debian-archive-keyring"

	mkdir -p apt/lists/partial apt/archives/partial apt/none
	{
		echo "${2:-deb} [signed-by=$keyring] $main ${3:-bookworm} main"
		[ -n "${3:-}" ] || [ -z "$security" ] ||
			echo "${2:-deb} [signed-by=$keyring] $security bookworm-security main"
	} >apt/sources.list
	apt_arch=$1
	private apt-get -qq update --error-on=any || die "cannot read Debian's package lists"
}

private()
{
	tool=$1
	shift
	"$tool" -o APT::Architecture="$apt_arch" -o APT::Architectures="$apt_arch" \
		-o Dir::Etc::SourceList="$PWD/apt/sources.list" \
		-o Dir::Etc::SourceParts="$PWD/apt/none" -o Dir::State::Lists="$PWD/apt/lists" \
		-o Dir::State::status=/dev/null -o Dir::Cache="$PWD/apt" \
		-o Acquire::Languages=none -o Acquire::Retries=3 -o APT::Sandbox::User="$(id -un)" "$@"
}

# parts_of PACKAGE: the packages that hold its files. Exact kernel versions leave the archive, so
# we name a metapackage and ask it for today's; from 7.0 on, that has several parts.
parts_of()
{
	parts=$(private apt-cache depends "$1" |
		sed -En 's/^ *Depends: (linux-(image|binary|modules|base|source)-[0-9].*)/\1/p')
	echo "$1"
	for part in $parts; do
		(parts_of "$part")
	done
}

# unpack PACKAGE [TAR_PATTERN...]: downloads the package and unpacks it, or those parts, here.
unpack()
{
	packages=$(parts_of "$1" | sort -u)
	say "Downloading $1 for $apt_arch (once)"
	shift
	# shellcheck disable=SC2086 # a list of words
	private apt-get -o quiet::NoStatistic=1 download $packages || die "cannot download $packages"
	for deb in ./*.deb; do
		dpkg-deb --fsys-tarfile "$deb" >"$deb.tar" || die "cannot unpack $deb"
	done
	cat ./*.deb.tar | tar -x --ignore-zeros --no-same-owner --wildcards "$@" ||
		die "cannot unpack $packages"
	rm ./*.deb ./*.deb.tar
}

# fetch ARCH SUITE PACKAGE [TAR_PATTERN...]: an empty SUITE is Debian 12, with its security updates.
fetch()
{
	apt_setup "$1" deb "$2"
	shift 2
	unpack "$@"
	rm -r apt
}
