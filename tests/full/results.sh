#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# What a run leaves behind: its result files, and no process.
# cost: 40
. "$(dirname "$0")/../lib.sh"

radix=(--only '*radix*')

earlier_run()
{
	mkdir -p r
	echo earlier | tee r/{results.ktap,junit.xml,console.log} verdicts >/dev/null
}

test_a_wrong_call_leaves_no_results_and_keeps_the_verdicts()
{
	for mistake in '--kernel /no/such' '--only none' --nonsense '--machine vax' '--seed x' \
		'--compare /no/such'; do
		earlier_run
		# shellcheck disable=SC2086 # two words
		suite 2 $mistake --results r --verdicts verdicts
		not grep -r earlier r
		says earlier verdicts
	done
	suite 2 --kernel "$(small_kernel)" --append rdinit=/missing "${radix[@]}" --verdicts verdicts
	says earlier verdicts
	earlier_run
	suite 0 --list --results r
	says earlier r/junit.xml
}

test_nor_when_the_runner_does_not_build()
{
	copy_checkout copy
	echo '#error broken' >copy/tools/testing/selftests/pmu/model/types.h
	earlier_run
	run 2 copy/run_tests.sh --results r
	not grep -r earlier r
	run 128 copy/run_tests.sh --bisect
}

test_verdicts_never_cost_an_input()
{
	echo '{r14242,r200fc}' >groups
	cp "$(small_kernel)" kernel
	refused 'would write over the kernel' --kernel kernel --verdicts kernel
	cmp kernel "$(small_kernel)"
	suite 0 --kernel kernel --groups groups --verdicts groups
	[ "$(cat groups)" = '{r14242,r200fc}  # per task: member 2 refused with EINVAL' ]
}

test_programs_after_an_oops_are_reported_as_not_run()
{
	suite 1 --kernel "$(small_kernel)" --append pmu_fault=driver-oopses "${radix[@]}" \
		--only '*repeat*' --only 'random*' --results r
	says '^Not run, and counted as skipped: group_constraint_repeat_test, random_sweep_test$'
	ends_with ' 1 failed, 2 skipped$'
	says '^1\.\.3$' r/results.ktap
	says '^ok 3 random_sweep_test # SKIP not run$' r/results.ktap
	says '"random_sweep_test"><skipped message="SKIP not run: the kernel oopsed' r/junit.xml
}

test_output_that_cannot_be_written_is_no_success()
{
	set -- "$root/run_tests.sh" --kernel "$(small_kernel)"
	yes '{r1e,r2}' | head -n 3000 >groups || true
	# shellcheck disable=SC2016 # for the inner shell
	for call in '--help >/dev/full' '--list >/dev/full' '--groups groups >/dev/full' \
		'--groups groups --verdicts /dev/full >/dev/null'; do
		run 2 sh -c '"$0" "$@" '"$call" "$@"
		says 'cannot write .*: No space left on device'
	done
	# shellcheck disable=SC2016
	run 2 sh -c '"$0" "$@" --groups groups >&-' "$@"
	says 'standard output is closed'
	# shellcheck disable=SC2016
	run 0 sh -c '"$0" "$@" --groups groups <&- 2>&-' "$@"
}

test_a_full_disk_is_called_that()
{
	new_kit
	cp "$built"/{pmu-run,programs.list,group_constraint_repeat_test} kit/rootfs
	in_guest --timeout 60 <<-'END'
		mkdir /r
		for name in results.ktap junit.xml; do
			# The link comes once the earlier results have been removed.
			printf '#!/bin/sh\nln -s /dev/full /r/%s; echo 1..1; echo ok 1\n' $name >/a_test
			chmod +x /a_test
			echo tests/a_test >/programs.list
			/pmu-run --results /r --only a_test 2>&1 || echo "exit $?"
			ls /r
		done
	END
	[ "$(grep -c 'cannot write .*No space left on device' out)" -eq 2 ]
	[ "$(grep -c '^exit 2$' out)" -eq 2 ]
	lacks '^(junit.xml|results.ktap)$'
}

# slow COMMAND: from now on that command never ends.
slow()
{
	mkdir -p bin
	printf '#!/bin/bash\ntouch "%s/started"\nexec -a %s-is-slow sleep 1000\n' "$work" "$work" >"bin/$1"
	chmod +x "bin/$1"
	PATH=$work/bin:$PATH
}

# terminate PID [SIGNAL]: only that process gets the signal, as from a CI runner.
terminate()
{
	eventually test -e started
	running "$work-is-slow"
	kill -"${2:-TERM}" "$1"
	eventually not running "$work-is-slow"
	wait "$1" || true
}

test_a_signal_while_the_runner_builds_leaves_no_build_and_no_results()
{
	copy_checkout copy
	earlier_run
	slow make
	for signal in INT TERM; do
		rm -f started
		# A background command ignores SIGINT, and a shell cannot trap what it starts by ignoring.
		env --default-signal copy/run_tests.sh --results r >out 2>&1 &
		terminate $! $signal
		not grep -r earlier r
	done
}

test_a_signal_while_a_review_starts_leaves_no_process_and_no_patch()
{
	suite 0 --list
	mkdir tree tmp
	touch tree/Kconfig
	slow git
	TMPDIR=$work/tmp "$root/run_tests.sh" --kernel-tree tree --review HEAD >out 2>&1 &
	eventually test -e started
	[ -d "$(echo tmp/pmu-run.*)" ]
	terminate $!
	eventually rmdir tmp
}

# stop_with SIGNAL STATUS: ends a long run, and waits for its QEMU to go.
stop_with()
{
	local status=0

	cp "$(small_kernel)" kernel
	# Job control keeps the shell from making a background command ignore SIGINT.
	set -m
	"$root/run_tests.sh" --kernel "$work/kernel" "${radix[@]}" --only '*c_sweep*' --only 'random*' \
		--sweep 9999999 --results r >out 2>&1 &
	eventually grep -qs '^ok' out
	running "-kernel $work/kernel"
	kill -"$1" $!
	wait $! || status=$?
	[ $status -eq "$2" ]
	eventually not running "-kernel $work/kernel"
}

test_an_interrupt_keeps_the_results_so_far()
{
	stop_with INT 130
	stop_with TERM 143
	xmllint --noout r/junit.xml
	says '^ok 1 group_constraint_radix' r/results.ktap
	says '^  not ok 1 random_sweep_test: the run was interrupted' r/results.ktap
	says '^ok 3 systematic_sweep_test # SKIP not run' r/results.ktap
	says -kernel r/console.log
}

test_a_kill_leaves_no_qemu()
{
	stop_with KILL 137
	printf '#!/bin/sh\nqemu-system-ppc64 "$@"\n' >qemu
	chmod +x qemu
	QEMU_PPC64=$work/qemu stop_with KILL 137
}

run_suite "$@"
