#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# run.sh [SECTION...]
# Measures the speed targets. Timings under emulation swing, so the two sides of each ratio take
# turns, REPEATS times, and the ratio is of their medians. docs/figures.md has the method.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
. "$here/../lib.sh"
. "$here/../tools/native-lib.sh"
. "$here/../tools/tree-lib.sh"

repeats=${REPEATS:-3}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

cp "$(tool bench_host native)" host
mkdir initramfs
cp "$(tool bare ppc64le)" initramfs/init
stock=$("$scripts/fetch.sh" kernel ppc64le)
small=$("$root/tests/faults/kernel.sh" power)
time_limit=3000

# timed NAME COMMAND...: adds the command's wall time to the samples called NAME.
timed()
{
	local start=$EPOCHREALTIME

	"${@:2}"
	awk "BEGIN { print $EPOCHREALTIME - $start }" >>"$1.samples"
}

# program_time NAME OPTION...: adds the time that a run spent in its programs, without the boot.
program_time()
{
	suite 0 "${@:2}" --results results
	xmllint --xpath 'sum(//testsuite/@time)' results/junit.xml | xargs >>"$1.samples"
}

median()
{
	sort -g "$1.samples" | awk '{ sample[NR] = $1 } END { print sample[int((NR + 1) / 2)] }'
}

# figure TEXT EXPRESSION TARGET [DETAIL]
figure()
{
	awk -v text="$1" -v target="$3" -v detail="${4:-}" "BEGIN {
		value = $2
		printf \"%-52s %6.2f  %-8s %-7s %s\\n\", text, value, target,
			(value !~ /nan|inf/ && value $3) ? \"met\" : \"MISSED\", detail }"
}

# bare_guest NAME KERNEL [VERDICTS [MACHINE]]: writes NAME.sh, the runner's own QEMU line with the bare init.
bare_guest()
{
	rm -f initramfs/groups
	[ $# -lt 3 ] || ./host records <"$3" >initramfs/groups
	(cd initramfs && find . | cpio -o -H newc --quiet) >"$1.cpio"
	suite 0 --machine "${4:-power10}" --kernel "$2" --group dummy --show-command
	sed -En "/ -kernel /{s|-initrd [^ ]+|-initrd $1.cpio|; s|,path=/dev/fd/[0-9]+|,path=/dev/null|
		s|backend-file(.*),mem-path=[^ ]+|backend-memfd\1|; p}" out >"$1.sh"
}

bare_loop()
{
	run 0 sh "$1.sh" </dev/null
	sed -n 's/^bare loop: \([0-9.]*\).*/\1/p' out | grep . >>"$1.samples"
}

bench_default()
{
	local rows=(--only 'event_code_tests/*') swept=(--only 'event_code_tests/*' --only 'sweep_tests/*')

	suite 0 "${swept[@]}" --verdicts default.verdicts
	bare_guest boot "$stock"
	bare_guest loop "$stock" default.verdicts
	for _ in $(seq "$repeats"); do
		timed boot run 0 sh boot.sh </dev/null
		timed rows suite 0 "${rows[@]}" --jobs 1
		bare_loop loop
		timed default suite 0 "${swept[@]}" --jobs 1
		program_time schedule --kernel "$small" --only 'schedule_tests/*'
	done
	figure 'rows / bare boot' "$(median rows) / $(median boot)" '<= 1.5' \
		"$(median rows) s, $(median boot) s"
	figure 'rows and sweeps / (bare boot + bare loop)' \
		"$(median default) / ($(median boot) + $(median loop))" '<= 1.5' \
		"$(median default) s, loop $(median loop) s, $(wc -l <default.verdicts) groups"
	figure 'seconds in schedule_tests, with the registers' "$(median schedule)" '<= 3'
}

# What a change has cost: make bench ARGS=revision BASE=REVISION.
bench_revision()
{
	git clone -q "$root" base
	git -C base checkout -q "$(git -C "$root" rev-parse "${BASE:?name a git revision in BASE}")"
	run 0 base/run_tests.sh
	suite 0
	for _ in $(seq "$repeats"); do
		timed base run 0 base/run_tests.sh
		timed today suite 0
	done
	figure "default run / that of $BASE" "$(median today) / $(median base)" '<= 1.15' \
		"$(median today) s, $(median base) s"
}

# All that a native run does with hv_24x7 and its catalog of 1,500 events, by the guest's clock.
bench_catalog()
{
	with_tarball ppc64le ppc64el
	guest_kernel=$(stock_kernel ppc64le-lpar) natively --machine power10-lpar <<-END
		for _ in \$(seq $repeats); do
			try with --only 'any_pmu_*' --only 'lpar_tests/*'
			try without --only 'any_pmu_*' --only 'lpar_tests/*' --skip-device hv_24x7
		done
	END
	for name in with without; do
		exits "$name" 0
		sed -En "s/^$name: Took ([0-9.]+) s$/\1/p" out | grep . >"$name.samples"
	done
	figure 'seconds that hv_24x7 adds to a native run' "$(median with) - $(median without)" '<= 5' \
		"$(median with) s, $(median without) s"
}

bench_sweeps()
{
	local random=(--kernel "$small" --only 'random*' --sweep 50000)
	local systematic=(--kernel "$small" --only 'systematic*')
	local pairs=(--kernel "$small" --only 'libpfm*' --exhaustive --shard 1/10)

	suite 0 "${random[@]}" --verdicts random.verdicts
	suite 0 "${systematic[@]}" --verdicts systematic.verdicts
	suite 0 "${pairs[@]}" --verdicts pairs.verdicts
	grep 'per task' random.verdicts >groups.verdicts
	for name in random systematic pairs groups; do
		bare_guest bare_$name "$small" $name.verdicts
	done
	for _ in $(seq "$repeats"); do
		bare_loop bare_random
		program_time random "${random[@]}"
		bare_loop bare_systematic
		program_time systematic "${systematic[@]}"
		bare_loop bare_pairs
		program_time pairs "${pairs[@]}"
		bare_loop bare_groups
		program_time groups --kernel "$small" --groups groups.verdicts
	done
	for row in 'random:random sweep:0.8' 'systematic:systematic sweep:0.8' 'groups:--groups:0.8' \
		'pairs:--exhaustive:1.5'; do
		IFS=: read -r name text target <<<"$row"
		figure "rate of $text / bare loop" "$(median "bare_$name") / $(median "$name")" \
			">= $target" "$(wc -l <"$name.verdicts") groups in $(median "$name") s"
	done
}

# The guests' own clocks go by instructions there, so both sides are timed on the host, less a boot.
bench_other_sweeps()
{
	local row machine arch kernel

	for row in x86-spr:x86_64 x86-adl:x86_64 x86-zen4:x86_64 arm64-a57:aarch64; do
		IFS=: read -r machine arch <<<"$row"
		cp "$(tool bare "$arch")" initramfs/init
		suite 0 --machine "$machine" --group dummy --show-command
		kernel=$(sed -n 's/.* -kernel \([^ ]*\) .*/\1/p' out)
		set -- --machine "$machine" --kernel "$kernel" --only 'random*' --jobs 1 --timeout 600
		suite 0 "$@" --sweep 30000 --verdicts "$machine.verdicts"
		bare_guest "boot-$machine" "$kernel" /dev/null "$machine"
		bare_guest "bare-$machine" "$kernel" "$machine.verdicts" "$machine"
		for _ in $(seq "$repeats"); do
			timed "boot-$machine" run 0 sh "boot-$machine.sh" </dev/null
			timed "bare-$machine" run 0 sh "bare-$machine.sh" </dev/null
			timed "start-$machine" suite 0 "$@" --sweep 1
			timed "$machine" suite 0 "$@" --sweep 30000
		done
		figure "rate of the random sweep / bare loop, $machine" \
			"($(median "bare-$machine") - $(median "boot-$machine")) / ($(median "$machine") - $(median "start-$machine"))" \
			'>= 0.8' "$(wc -l <"$machine.verdicts") groups in $(median "$machine") s"
	done
	cp "$(tool bare ppc64le)" initramfs/init
}

bench_jobs()
{
	for _ in $(seq "$repeats"); do
		for jobs in 1 2; do
			timed jobs$jobs suite 0 --kernel "$small" --only 'random*' --sweep 200000 --jobs $jobs
		done
	done
	figure 'rate of --jobs 2 / one job' "$(median jobs1) / $(median jobs2)" '>= 1.6' \
		"200000 groups in $(median jobs2) s"
}

bench_model()
{
	local rate few many

	for _ in $(seq "$repeats"); do
		read -r rate few many < <(./host model 2000000)
		echo "$rate" >>model.samples
	done
	figure 'million groups a second in the model' "$(median model) / 1e6" '>= 1'
	figure 'its peak memory, 2,000,000 groups / 20,000' "$many / $few" '<= 1.1' "$many KiB"
}

bench_build()
{
	local tree file=arch/powerpc/perf/isa207-common.c

	tree=$(copy_linux bench)
	built=$("$root/tests/build.sh" programs ppc64le)
	set -- run 0 "$scripts/build-kernel.sh" "$root/build/native" "$tree" ppc64le

	# A cache of its own, so that the first build is a full one.
	local -x PMU_SELFTESTS_CACHE=$work/cache
	timed full "$@"
	for i in $(seq "$repeats"); do
		sed -i "\$ a /* $i */" "$tree/$file"
		timed incremental "$@"
		sed -i '$ d' "$tree/$file"
		timed verdict suite 0 --kernel-tree "$tree" --programs "$built"
	done
	figure 'seconds from edit to verdict, beyond the build' \
		"$(median verdict) - $(median incremental)" '<= 10' \
		"builds: full $(median full) s, incremental $(median incremental) s"
}

# review_after_edit NAME FILE MACHINE ARCH TARGET: a new constant each time, so that no side's results are kept.
review_after_edit()
{
	local build=(run 0 "$scripts/build-kernel.sh" "$root/build/native")

	git_tree
	build+=("$tree" "$4" --review "${2%.c}.o")
	edit "$2" '$ a int added;'
	review 4 --machine "$3"
	for i in $(seq "$repeats"); do
		edit "$2" "\$ s/.*/int added = $i;/"
		timed "$1" review 4 --machine "$3"
		edit "$2" "\$ s/.*/int added = -$i;/"
		timed "$1-build" "${build[@]}"
		timed stock suite 0
	done
	figure "(--review of $1 - build) / default run" "($(median "$1") - $(median "$1-build")) / $(median stock)" \
		"<= $5" "$(median "$1") s, build $(median "$1-build") s, default run $(median stock) s"
}

bench_review()
{
	review_after_edit isa207-common.c "$common" power10 ppc64le 2
	review_after_edit events-core.c kernel/events/core.c power10 ppc64le 2
}

# CMN has the largest driver and two records, and SMMUv3 has three records.
bench_system_review()
{
	review_after_edit arm-ni.c drivers/perf/arm-ni.c arm64-soc aarch64-system 1
	review_after_edit arm-cmn.c drivers/perf/arm-cmn.c arm64-soc aarch64-system 1
	review_after_edit smmuv3 drivers/perf/arm_smmuv3_pmu.c arm64-soc aarch64-system 1
}

bench_pmu_group()
{
	"$here/pmu-group.sh" "$repeats"
}

bench_metrics()
{
	"$here/metrics.sh"
}

bench_dtb()
{
	"$here/dtb.sh" "$repeats"
}

[ $# -gt 0 ] || set -- default catalog sweeps other_sweeps jobs model build review system_review pmu_group metrics dtb
for section; do
	"bench_$section"
done | tee figures
if grep -q MISSED figures; then
	echo "$(grep -c MISSED figures) of the targets were missed" >&2
	exit 1
fi
