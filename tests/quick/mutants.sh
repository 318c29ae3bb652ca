#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# The generator and the report of `make mutants`.
# cost: 2
. "$(dirname "$0")/../lib.sh"

mutants=$root/tests/mutants

# Makes ./mutated, which prints sum(4) with mutant $1, and ./list.
mutate()
{
	mkdir -p tree new/linux
	cat >tree/sum.c <<-'END'
		#include <stdio.h>
		struct step { int odd; };
		static int sum(int n)
		{
			int total = 0;
			struct step step = {
				.odd = 100,
			};

			for (int i = 0; i < n; i++)
				if (i % 2 && /* if (a; */
				    n > 0)
					total += step.odd;
				else
					total++;
			WARN_ON(total < 0);
			return total;
		}
		int main(int argc, char *argv[])
		{
			sscanf(argv[1], "%d", &chosen);
			printf("%d\n", sum(4));
		}
	END
	cat - <(sed -n '/^#define MUTANT_IF/,$p' "$mutants/mutant.h") >new/linux/mutant.h <<-'END'
		#include <stdbool.h>
		static int chosen;
		#define mutant(number) (chosen == (number))
		#define WARN_ON(condition)
	END
	printf '@ sum.c host\n%s\n' "$1" >scope
	awk -v from=tree -v to=new -f "$mutants/mutate.awk" scope >list
	gcc -Inew new/sum.c -o mutated
}

test_each_mutant_makes_the_change_that_it_names()
{
	mutate sum
	diff - <(paste <(for n in {0..5}; do ./mutated "$n"; done) <(echo && cut -f 2 list) | tr '\t' :) <<-'END'
		202:
		0:sum without for (int i = 0; i < n; i++)
		400:sum always i % 2 && n > 0
		4:sum never i % 2 && n > 0
		2:sum without total += step.odd
		200:sum without total++
	END
	mutate 'sum odd'
	[ "$(wc -l <list)" -eq 1 ]
	echo product >>scope
	run 1 awk -v from=tree -v to=new -f "$mutants/mutate.awk" scope
	says 'sum.c has no function product'
}

# report STATUS RESULTS REASONS
report()
{
	printf 'host\tf %s\n' 'never a' 'without b' >list
	echo '1 host a_test' >reach
	printf '%b' "$2" >results
	printf '%b' "$3" >reasons
	run "$1" awk -f "$mutants/report.awk" part=mutants list part=reach reach part=reasons reasons \
		part=results results
}

test_the_report_holds_survivors_to_their_reasons()
{
	report 0 '1 host/a_test\n2 unreached\n' 'It is dead code.\n\tf without b\n'
	says '^2 mutants, 1 reached$'
	says '^2 tried: 1 caught, 0 survived, 1 not reached$'
	report 1 '1 survived\n' ''
	says '^survived without a reason: f never a$'
	report 1 '2 unreached\n' '\tf without b\n'
	report 1 '1 host/a_test\n' 'It changes nothing.\n\tf never a\n'
	says 'host/a_test caught it: f never a$'
	report 1 '1 host/a_test\n' 'It changes nothing.\n\tf never c\n'
	says '^no such mutant: f never c$'
	report 1 '' ''
}

slow_a_sample_has_no_survivor_without_a_reason()
{
	JOBS=1 time_limit=3000 run 0 "$mutants/run.sh" --sample 30
	says '^30 tried: [12][0-9] caught'
}

run_suite "$@"
