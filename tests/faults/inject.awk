# SPDX-License-Identifier: GPL-2.0-only
# awk -v file=PATH -f inject.awk FAULTS SOURCE
# Prints SOURCE, which is PATH in a kernel tree, with the faults for that file in it.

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
	if (!($1 in number_of)) {
		number_of[$1] = ++count
		names = names ", \"" $1 "\""
	}
	code[here] = code[here] sprintf("\tif (pmu_fault == %d) { %s }\n", number_of[$1], statement)
}

NR == FNR { next }

FNR == 1 { print "extern int pmu_fault;" }

# In kernel style only a definition starts in the first column and has an open parenthesis.
/^[a-z_].*\(/ && !/;$/ {
	current = $0
	sub(/\(.*/, "", current)
	sub(/.*[ *]/, "", current)
}

# A system call goes by its own name.
/^SYSCALL_DEFINE/ {
	split($0, words, /[(,)]/)
	current = words[2]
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
	if (file == first_file) {
		print "int pmu_fault;"
		print "static int __init choose_fault(char *name)\n{"
		print "\tstatic const char *const names[] = { \"none\"" names " };\n"
		print "\tpmu_fault = match_string(names, ARRAY_SIZE(names), name);"
		print "\tBUG_ON(pmu_fault < 0);\n\treturn 1;\n}"
		print "__setup(\"pmu_fault=\", choose_fault);"
	}
	for (place = 1; place <= places; place++) {
		if (!done[place]) {
			printf "%s: %s() has no line with: %s\n", file, function_of[place], anchor[place] >"/dev/stderr"
			exit 1
		}
	}
}
