#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# edit-tree.sh TREE EDITS COPY
# Makes COPY look like TREE with EDITS applied. It holds the edited files, and links to all else.
# TREE is an absolute path, and is only read.
set -eu
. "$(dirname "$0")/cache.sh"

tree=$1 edits=$2 copy=$3

# Turns the link to a folder into a folder of links, and so for the folders above it.
unfold()
{
	[ "$1" = . ] || unfold "$(dirname "$1")"
	[ -L "$copy.new/$1" ] || [ ! -e "$copy.new/$1" ] || return 0
	rm -f "$copy.new/$1"
	mkdir -p "$copy.new/$1"
	ln -s "$tree/$1"/* "$copy.new/$1"
}

rm -rf "$copy.new"
sed '/^#/d; /^$/d' "$edits" | while read -r file function value; do
	[ -f "$tree/$file" ] || die "cannot apply ${edits##*/}: $tree has no $file"
	unfold "$(dirname "$file")"
	edited=$copy.new/$file
	sed "/^[a-z].*[ *]$function(.*[^;]\$/,/^{/ s/^{\$/{ return $value;/" "$edited" >"$edited.new"
	! cmp -s "$edited" "$edited.new" ||
		die "cannot apply ${edits##*/}: $tree/$file does not define $function()"
	# Keep the time of a file that has not changed, or everything would be built again.
	! cmp -s "$edited.new" "$copy/$file" || touch -r "$copy/$file" "$edited.new"
	mv "$edited.new" "$edited"
done
rm -rf "$copy"
mv "$copy.new" "$copy"
