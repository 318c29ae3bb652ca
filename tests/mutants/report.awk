# SPDX-License-Identifier: GPL-2.0-only
# Totals the results of run.sh, and holds them to the reasons in SCOPE.survivors. Before each file,
# part= says which it is.

function complain(problem, name)
{
	print problem ": " name
	wrong++
}

part == "mutants" {
	split($0, columns, "\t")
	name_of[FNR] = columns[2]
	exists[columns[2]] = 1
	total++
}

part == "reach" && !reached[$1]++ { nr_reached++ }

part == "reasons" && /^[A-Z]/ { reason = $0 }

part == "reasons" && sub(/^\t/, "") {
	reason_for[$0] = reason
	if (!($0 in exists))
		complain("no such mutant", $0)
}

part == "results" {
	name = name_of[$1]
	outcome = $2 ~ /\// ? "caught" : $2
	count[outcome]++
	tried++
	if (outcome != "caught" && reason_for[name] == "")
		complain(outcome " without a reason", name)
	else if (outcome != "caught")
		count["unseen"] += reason_for[name] ~ /^Gap/
	else if (reason_for[name] != "" && reason_for[name] !~ /^Gap: caught only by chance/)
		complain("has a reason to survive, but " $2 " caught it", name)
}

END {
	printf "%d mutants, %d reached\n", total, nr_reached
	printf "%d tried: %d caught, %d survived, %d not reached\n", tried, count["caught"],
	       count["survived"], count["unreached"]
	printf "%d of the last two kinds are known gaps, which a user could see\n", count["unseen"]
	exit wrong || !tried
}
