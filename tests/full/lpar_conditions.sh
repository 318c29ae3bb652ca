#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# The tarball, natively, on the POWER machines that people have. Where the machine is sound, a
# planted fault must still be caught.
# cost: 300
. "$(dirname "$0")/../lib.sh"
. "$root/tests/tools/native-lib.sh"

test_a_power10_without_its_driver_is_no_pass()
{
	with_tarball ppc64le ppc64el
	guest_kernel=$(stock_kernel ppc64le) natively --append initcall_blacklist=init_ppc64_pmu <<-'END'
		try whole
		try bisect --bisect
		try required --require power10 --only '*pmc56_test'
		try both --require power10 --only '*pmc56_test' --only group_read_test --bisect
		try generic --only group_read_test
	END
	exits whole 4
	says '^whole: Note: no constraint was checked, so this is no pass; no driver that we know'
	exits bisect 125
	exits required 1
	exits both 125
	exits generic 0
	suite 125 --bisect --append initcall_blacklist=init_ppc64_pmu --only '*pmc56_test' --only group_read_test
}

test_compatibility_mode_is_no_pass()
{
	qemu_with -M max-cpu-compat=power9
	with_tarball ppc64le ppc64el
	natively <<<'try whole'
	exits whole 4
	says '^whole: Note: no constraint was checked, .* POWER9 compatibility mode$'
}

# The programs that read the registers, which are the whole CPU's.
readers='--only branch_stack_test --only branch_history_test --only members_* --only registers_test'

test_a_busy_pmu_blocks_each_case_that_needs_it()
{
	with_tarball ppc64le ppc64el
	natively <<-END
		other_user 1 0 '{r100fc,r200fa}'
		try plain $readers --only *pmc56_test
		try required $readers --only *pmc56_test --require power10
		try rows --only *pmc56_test --require power10
	END
	exits plain 0
	says '^plain: skip +registers_test +33 skipped$'
	says '^plain: Note: 50 cases could not run: counters of CPU 0 are in use; process [0-9]+ \(other_user\)'
	says '^plain: 234 passed, 0 failed, 50 skipped$'
	exits required 1
	says '^required: # 50 cases could not run: counters of CPU 0 are in use'
	exits rows 0
}

test_a_busy_pmu_excuses_no_software_case()
{
	with_tarball ppc64le ppc64el
	natively --append pmu_fault=software-member-stalls <<-'END'
		other_user 1 0 '{r100fc,r200fa}'
		try busy --only group_control_test
	END
	exits busy 1
	says '^busy: not ok [0-9]+ .* \(software only, per task\)$'
}

test_lockdown_blocks_the_registers_and_is_named()
{
	with_tarball ppc64le ppc64el
	guest_kernel=$(stock_kernel ppc64le) natively --append lockdown=confidentiality <<-END
		try plain $readers --only *pmc56_test
		try required $readers --only *pmc56_test --require power10
	END
	exits plain 0
	says '^plain: Note: 50 cases could not run: the kernel is locked down'
	exits required 1
}

test_a_low_sample_rate_fails_nothing()
{
	local low='cd /proc/sys/kernel; echo 25 >perf_cpu_time_max_percent; echo 250 >perf_event_max_sample_rate'

	with_tarball ppc64le ppc64el
	natively <<-END
		$low
		try low --only group_sampling_test --only 'schedule_tests/*' --require power10
		echo "rate \$(cat perf_event_max_sample_rate)"
	END
	exits low 0
	says '^low: ok +group_sampling_test +[0-9]+ passed, [0-9]+ skipped$'
	says '^low: skip +branch_stack_test +9 skipped$'
	says '^low: +skipped: kernel.perf_event_max_sample_rate is below 1000$'
	says '^rate 250$'
	natively --append pmu_fault=five-events-never-run <<<"$low; try fault --only groups_run_test"
	exits fault 1
}

test_the_limit_of_samples_is_left_as_it_was()
{
	with_tarball ppc64le ppc64el
	natively <<-'END'
		cd /proc/sys/kernel
		echo 25 >perf_cpu_time_max_percent
		echo 2 >perf_event_paranoid
		set -- --only group_sampling_test --only 'schedule_tests/*' --require power10
		as=as_user try user "$@"
		echo "after the user $(cat perf_event_max_sample_rate)"
		try root "$@"
		echo "after root $(cat perf_event_max_sample_rate)"
	END
	exits user 0
	says '^user: +skipped: samples may lower .*, which we have no right to put back$'
	says '^user: skip +registers_test +33 skipped$'
	says '^user: Note: some programs skip every case: samples may lower '
	says '^after the user 100000$'
	exits root 0
	says '^root: ok +registers_test +27 passed'
	says '^root: Note: samples made the kernel lower .*, which was put back to 100000$'
	says '^after root 100000$'
}

test_the_limit_of_samples_is_put_back_after_a_kill()
{
	with_tarball ppc64le ppc64el
	natively <<-'END'
		cd /proc/sys/kernel
		echo 25 >perf_cpu_time_max_percent
		# It stands for a program that is killed before it can put the limit back.
		rm /suite/registers_test
		printf '#!/bin/sh\necho 500 >%s/perf_event_max_sample_rate\nsleep 100\n' "$PWD" >/suite/registers_test
		chmod +x /suite/registers_test
		/suite/run_tests.sh --only registers_test &
		until grep -qx 500 perf_event_max_sample_rate; do sleep 0.1; done
		kill -KILL $!
		sleep 3
		echo "after a kill $(cat perf_event_max_sample_rate)"
	END
	says '^after a kill 100000$'
}

test_few_open_files_fail_nothing()
{
	with_tarball ppc64le ppc64el
	natively <<-'END'
		set -- --require power10 --sweep 3000
		(ulimit -n 32 && try few "$@")
		(ulimit -S -n 32 && try soft --only any_pmu_laws_test)
		(ulimit -n 20 && try fewer --only '*pmc56_test' --only group_read_test)
	END
	exits few 0
	says '^few: +skipped: it needs more open files than ulimit -n allows$'
	says '^soft: [0-9]+ passed, 0 failed, 0 skipped$'
	exits fewer 4
	natively --append pmu_fault=five-events-never-run <<<'ulimit -n 32 && try fault --only any_pmu_laws_test'
	exits fault 1
}

# With time going by instructions, each try repeats the schedule in which the child is slow to sleep.
test_a_child_that_is_not_yet_asleep_fails_nothing()
{
	printf '#!/bin/sh\nexec %s "$@" -icount shift=2,sleep=off\n' "$(new_qemu)" >qemu
	chmod +x qemu
	with_tarball ppc64le ppc64el
	QEMU_PPC64=$work/qemu guest_kernel=$(stock_kernel ppc64le) natively <<-'END'
		for run in 1 2 3; do
			try "run$run" --only group_exec_test
		done
	END
	for run in 1 2 3; do
		exits "run$run" 0
	done
}

# on_powernv OPTION...: it has in-memory counters beside the core's.
on_powernv()
{
	with_tarball ppc64le ppc64el
	# QEMU gives this machine an initramfs of at most 128 MB.
	rm kit/rootfs/suite/{intel,tsc,zen,group_constraint}_*_test
	natively --machine powernv10 "$@"
}

test_two_hardware_pmus_and_a_cpuset()
{
	guest_kernel=$(stock_kernel ppc64le) on_powernv --cpus 2 <<-'END'
		laws='--only any_pmu_laws_test --results /tmp/r'
		try all $laws && sed 's/^/all: /' /tmp/r/results.ktap
		try one $laws --pmu-device cpu && sed 's/^/one: /' /tmp/r/results.ktap
		try skip $laws --skip-device 'CORE_*,tpyo' && sed 's/^/skip: /' /tmp/r/results.ktap
		try core --skip-device cpu --group r1e

		# The PMU of each core counts on that core's CPU alone.
		mkdir /cg && mount -t cgroup2 none /cg
		echo +cpuset >/cg/cgroup.subtree_control
		mkdir /cg/ci && echo 1 >/cg/ci/cpuset.cpus && echo $$ >/cg/ci/cgroup.procs
		echo 0 >/tmp/cpumask && mount --bind /tmp/cpumask /sys/bus/event_source/devices/core_imc/cpumask
		try cpuset --pmu-device core_imc
	END
	exits all 0
	says '^all: +ok [0-9]+ cpu: a member of nest_mcs0_imc is refused \(CPU-wide\)$'
	says '^all: +ok [0-9]+ core_imc: a member of cpu is refused \(CPU-wide\)$'
	says '^all: Note: the laws leave out cases that need a second hardware PMU in their scope \(1\): cpu$'
	says '^one: +ok [0-9]+ cpu: a member of core_imc is refused'
	lacks '^one: +ok [0-9]+ core_imc'
	says '^skip: Note: --skip-device leaves out core_imc$'
	says '^skip: Note: --skip-device tpyo matches no PMU here$'
	lacks '^skip: +ok .*core_imc'
	says '^core: +skipped: --skip-device leaves its PMU out'
	exits core 4
	exits cpuset 0
	says '^cpuset: 7 passed, 0 failed, 0 skipped$'
}

test_imc_is_left_alone_by_a_user_who_cannot_see_its_mode()
{
	on_powernv <<-'END'
		echo 1 >/proc/sys/kernel/perf_event_paranoid
		as=as_user try user --only 'powernv_tests/*'
	END
	says '^user: +skipped: IMC.s modes need CAP_PERFMON$'
	lacks '^user: FAIL'
}

run_suite "$@"
