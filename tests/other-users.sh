# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# What the suites share that run beside other users of perf. Sourced after lib.sh.

# shellcheck disable=SC2034 # the suites use it
visitors=(r100fc:D '{r100fc,r200fa,r300fc,r400fc}')

# beside ON_MS OFF_MS GROUP GLOB: makes a kit that runs those programs beside such a user.
beside()
{
	rm -rf kit
	new_kit
	cp "$(tool other_user ppc64le)" kit/rootfs/bin
	add_script other_user_test <<<"/bin/other_user $1 $2 '$3' && echo '1..0 # SKIP it has started'"
	add_programs "$4"
}

# two_cpus STATUS OPTION...: runs that kit.
two_cpus()
{
	suite "$1" --programs kit --kernel "$(small_kernel)" --cpus 2 "${@:2}"
	says 'skipped: it has started'
}
