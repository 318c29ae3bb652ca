#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# Runs $REAL_QEMU with these options, on a device tree that has the nodes of $NODES too.
set -eu
[ "$1" != -version ] || exec "$REAL_QEMU" -version

for word; do
	dumping+=("${word/#stdio,id=console*/null,id=console}")
done
# -M dumpdtb= comes too early on powernv.
printf 'dumpdtb %s\nquit\n' "$NODES.plain" | timeout 60 "$REAL_QEMU" "${dumping[@]}" -S -monitor stdio >/dev/null
dtc -q -I dtb -O dts "$NODES.plain" | cat - "$NODES" | dtc -q -O dtb -o "$NODES.dtb"
# That tree has the command line already, and QEMU refuses a second. -append comes last.
exec "$REAL_QEMU" "${@:1:$#-2}" -dtb "$NODES.dtb"
