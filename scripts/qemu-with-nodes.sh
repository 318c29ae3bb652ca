#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# qemu-with-nodes.sh DIR NODES COMMAND_LINE QEMU [OPTION...]
# Runs QEMU on its machine's own device tree, with the nodes of the file NODES added. The caller
# removes DIR, where that tree is left.
set -eu
tree=$(mktemp -p "$1") nodes=$2 command_line=$3
shift 3

# Writes it to $tree. -M dumpdtb= comes too early on powernv, so this takes the monitor.
dump_tree()
{
	for word; do
		shift
		case $word in
		stdio,id=console* | file,id=results* | socket,id=gdb*) word=null,$(echo "$word" | cut -d, -f2) ;;
		esac
		set -- "$@" "$word"
	done
	printf 'dumpdtb "%s"\nquit\n' "$tree" |
		timeout 60 "$@" -append "$command_line" -S -monitor stdio >/dev/null
}

dump_tree "$@"
source=$(dtc -q -I dtb -O dts "$tree")
printf '%s\n' "$source" | cat - "$nodes" | dtc -q -O dtb -o "$tree"
# The tree has the command line already, and QEMU refuses a second.
exec "$@" -dtb "$tree"
