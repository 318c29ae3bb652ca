#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Prints a folder in the user's cache whose bin/ has rsync and GNU parallel, for the tests.
# Installed, their packages would each bring a service with them.
set -eu
. "$(dirname "$0")/common.sh"

unpack_tools()
{
	apt_setup "$(dpkg --print-architecture)"
	for package in rsync libpopt0 parallel; do
		unpack $package
	done
	rm -r apt
	mkdir -p bin
	for tool in rsync parallel; do
		cat >bin/$tool <<-'END'
			#!/bin/sh
			usr=${0%/*/*}/usr
			LD_LIBRARY_PATH=$(echo "$usr"/lib/*-linux-*) exec "$usr/bin/${0##*/}" "$@"
		END
	done
	chmod +x bin/*
}

cached host-tools unpack_tools
echo "$cache/host-tools"
