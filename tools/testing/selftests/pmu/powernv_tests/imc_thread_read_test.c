// SPDX-License-Identifier: GPL-2.0-only
/*
 * The core reads a group in a transaction. thread_imc enables its PMU at the end of each transaction,
 * but disables it only at the start of one that adds events. After a read the core can then no longer
 * disable that PMU, and warns when it next relies on that.
 */
#include "lib/base/fixes.h"
#include "lib/crash_case.h"
#include "lib/cpus.h"
#include "lib/read_format.h"
#include "model/release.h"

#define FIRST_COUNTER 0x8

static void read_and_disable(struct group *group)
{
	if (!release_has_fix(upstream_release(), "6.2")) {
		skip_case("before Linux 6.2, the core does not notice");
		return;
	}
	set_in_guest("/proc/sys/kernel/panic_on_warn", true);
	group->cpu_wide = false;
	sessions->adjust = read_whole_group;
	if (group_start(sessions, group) && read_lists(sessions, 0, LEADER, "while it runs"))
		member_enable(sessions, 0, false);
}

int main(void)
{
	run_crash_case((struct member){ .config = FIRST_COUNTER }, read_and_disable);
}
