#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# The suite away from its checkout: the tarball on a machine with only busybox, and installed.
# cost: 60
. "$(dirname "$0")/../lib.sh"

unpack_dist()
{
	new_kit
	mkdir 'kit/rootfs/any where'
	tar -xf "$root/$(once dist make -s -C "$root" dist ARCH=ppc64le | tail -n 1)" -C 'kit/rootfs/any where' \
		--strip-components=1
}

test_the_tarball_runs_as_root_and_as_a_user()
{
	unpack_dist
	in_guest <<-'END'
		cd '/any where'
		./run_tests.sh --require power10 --results /tmp/root --only 'group_c*' --only 'reg*' |
			sed 's/^/root: /'
		grep emulated /tmp/root/junit.xml
		echo 2 >/proc/sys/kernel/perf_event_paranoid
		su user -c './run_tests.sh --require power10 --sweep 500; echo exit $?' | sed 's/^/user: /'
		su user -c './run_tests.sh --group {r14242,r200fc}' | sed 's/^/group: /'
	END
	says '^root: Linux .* on this machine, PMU power10'
	says '^root: [0-9]{3,} passed, 0 failed'
	says 'name="emulated" value="false"'
	says '^user: +skipped: CPU-wide events need root'
	says '^user: +skipped: reading .*mmcr0 needs root'
	says '^user: [0-9]{3,} passed, 0 failed, [0-9]{3,} skipped$'
	says '^user: exit 0$'
	says '^group: 1 passed'
}

test_another_user_of_the_pmu_causes_no_failure()
{
	unpack_dist
	powerpc64le-linux-gnu-gcc -static -Wall -Wextra -Werror "$root/tests/guest/hold_counter.c" \
		-o kit/rootfs/bin/hold_counter
	in_guest <<-'END'
		hold_counter
		'/any where/run_tests.sh' --require power10 --sweep 500
	END
	says 'skipped: counters of CPU 0 are in use; process [0-9]+ \(hold_counter\)'
	says '^ok +groups_share_test +[0-9]+ passed'
	says '^[0-9]{4,} passed, 0 failed'
}

test_a_kernel_warning_fails_the_test_that_caused_it()
{
	unpack_dist
	# The runner outside sees the warning too.
	guest_status=1 in_guest --append "$(fault driver-warns)" <<-'END'
		'/any where/run_tests.sh' --only '*radix*' --only '*repeat*' || echo exit $?
	END
	says '^not ok [0-9]+ group_constraint_radix_scope_qual_test: the kernel logged a warning'
	says '^# kernel: WARNING: '
	says '^ok +group_constraint_repeat_test'
	says '^exit 1$'
}

test_the_installed_command_needs_no_checkout()
{
	"$root/scripts/programs-for.sh" ppc64le
	mkdir checkout elsewhere
	tar -C "$root" -c --exclude=.git --exclude=./build/{check,unit} . 2>/dev/null | tar -x -C checkout || true
	run 0 make -C checkout install PREFIX=/opt/pmu DESTDIR="$work/stage area"
	rm -rf checkout
	touch stamp
	cd elsewhere
	run 0 "$work/stage area/opt/pmu/bin/pmu-selftests" --only '*radix*'
	passed_at_least 60
	[ -z "$(find "$work/stage area" . -newer ../stamp)" ]

	run 0 "$work/stage area/opt/pmu/bin/pmu-selftests" --help
	grep -oE '^  --[a-z-]+' ../out >flags
	MANWIDTH=200 run 0 man --warnings -l "$work/stage area/opt/pmu/share/man/man1/pmu-selftests.1"
	lacks 'warning:'
	while read -r flag; do
		says "^ +$flag\\b"
	done <flags
}

test_shards_run_through_gnu_parallel_over_ssh()
{
	local port=$((20000 + RANDOM % 10000)) kernel

	kernel=$(small_kernel)
	ssh-keygen -q -t ed25519 -N '' -f host_key
	ssh-keygen -q -t ed25519 -N '' -f user_key
	[ "$(id -u)" -ne 0 ] || mkdir -p /run/sshd
	timeout 200 /usr/sbin/sshd -D -e -f /dev/null -h "$work/host_key" -o ListenAddress=127.0.0.1:$port \
		-o AuthorizedKeysFile="$work/user_key.pub" -o StrictModes=no -o PidFile=none \
		-o PasswordAuthentication=no -o KbdInteractiveAuthentication=no 2>sshd.log &
	# shellcheck disable=SC2064 # that process, not a later one
	trap "kill $!" EXIT
	timeout 20 sh -c 'until grep -q listening sshd.log; do sleep 0.1; done'
	cat >ssh_config <<-END
		Host lpar1 lpar2
		HostName 127.0.0.1
		Port $port
		IdentityFile $work/user_key
		UserKnownHostsFile $work/known_hosts
		StrictHostKeyChecking accept-new
	END
	printf 'lpar%s\n' 1 2 >lpars
	mkdir remote
	printf '#!/bin/sh\nPMU_SELFTESTS_CACHE=%q exec %q --kernel %q "$@"\n' "${kernel%/*/*}" \
		"$root/run_tests.sh" "$kernel" >remote/run_tests.sh
	chmod +x remote/run_tests.sh

	# The recipe of docs/ci.md. Each "LPAR" is this machine, which runs its shard in a guest.
	PARALLEL_HOME=$work PARALLEL_SSH="ssh -F $work/ssh_config" run 0 \
		parallel --sshloginfile ./lpars --jobs 1 --tag --workdir "$work/remote" --return 'results-{}' \
		./run_tests.sh --require power10 --only random_sweep_test --sweep 3000 --shard '{}/3' \
		--results 'results-{}' ::: 1 2 3
	[ "$(sed -n 's/.*groups asked: //p' results-[123]/results.ktap | awk '{ n += $1 } END { print n }')" -eq 3000 ]
}

run_suite "$@"
