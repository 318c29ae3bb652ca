# SPDX-License-Identifier: GPL-2.0-only
# awk -v file=PATH -f inject.awk LIST.faults SOURCE
# Prints SOURCE, which is PATH in a kernel tree, with the list's faults for that file in it.

NR == FNR && /^@/ {
	first_file = first_file ? first_file : $2
	here = $2 == file ? ++places : 0
	function_of[here] = $3
	anchor[here] = $0
	sub(/^@[ \t]+[^ \t]+[ \t]+[^ \t]+[ \t]+/, "", anchor[here])
	next
}

NR == FNR && /^[a-z]/ {
	statement = $0
	sub(/^[^ \t]+[ \t]+[^ \t]+[ \t]+/, "", statement)
	code[here] = code[here] sprintf("\tif (pmu_fault == %d) { %s }\n", ++number, statement)
}

NR == FNR { next }

FNR == 1 { print "extern int pmu_fault;" }

# In kernel style only a definition starts in the first column and has an open parenthesis.
/^[a-z_].*\(/ && !/;$/ {
	current = $0
	sub(/\(.*/, "", current)
	sub(/.*[ *]/, "", current)
}

{
	for (place = 1; place <= places; place++) {
		if (!done[place] && function_of[place] == current && index($0, anchor[place])) {
			printf "%s", code[place]
			done[place] = 1
		}
	}
	print
}

END {
	if (file == first_file)
		print "#include <linux/moduleparam.h>\nint pmu_fault;\ncore_param(pmu_fault, pmu_fault, int, 0444);"
	for (place = 1; place <= places; place++) {
		if (!done[place]) {
			printf "%s: %s() has no line with: %s\n", file, function_of[place], anchor[place] >"/dev/stderr"
			exit 1
		}
	}
}
