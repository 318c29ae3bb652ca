// SPDX-License-Identifier: GPL-2.0-only
/*
 * hv_24x7 reads a whole group with one hypercall. Its requests and its results each have a buffer of
 * 4 KiB, of which 16 and 32 bytes are a header. The rows are at the limits of that call:
 *
 *  - A request takes 32 bytes, so 127 fit.
 *  - A result takes 8 bytes, and 24 for each element. A chip's has one element, so 127 fit.
 *  - An SMT8 core has two groups of threads, each with an element, so 72 of its results fit.
 *
 * A larger group must be read in several calls, or else be refused. POWER8 has other layouts.
 */
#include <unistd.h>

#include "lib/base/event.h"
#include "lib/base/platform.h"
#include "lib/large_group.h"
#include "lib/outcome.h"
#include "lib/powerpc/hypervisor.h"
#include "lib/report.h"

/* We guess that the hypervisor updates its counters this often. If not, a row skips. */
#define UPDATE_US (20 * 1000)

static const struct row {
	enum hv_24x7_domain domain;
	int members;
	const char *defect;
} rows[] = {
	{ DOMAIN_CHIP, 127, NULL },
	{ DOMAIN_CHIP, 128, "hv-24x7-group-exceeds-requests" },
	{ DOMAIN_CORE, 72, NULL },
	{ DOMAIN_CORE, 73, "hv-24x7-group-exceeds-results" },
	{ DOMAIN_VCPU_HOME_CORE, 72, NULL },
	{ DOMAIN_VCPU_HOME_CORE, 73, "hv-24x7-group-exceeds-results" },
};

static void wait_for_update(void)
{
	usleep(UPDATE_US);
}

static void check_row(const void *context)
{
	static struct large_group group;
	const struct row *row = context;
	/* A driver may fix the defect by refusing the last member. */
	const int must_open = row->defect ? row->members - 1 : row->members;
	const struct group one = {
		.count = 1,
		.cpu_wide = true,
		.members = { hv_24x7_event(row->domain) },
	};

	if (row->domain <= DOMAIN_CORE && collection_is_off()) {
		skip_case(collection_is_off());
		return;
	}
	if (!group_permitted(&one))
		return;
	if (hypervisor_refuses(one.members[0])) {
		skip_case("the hypervisor refuses this event");
		return;
	}
	large_group_open(&group, &one, row->members);
	if (group.lacks_files) {
		skip_case(TOO_FEW_FILES);
	} else if (group.count < must_open) {
		fail_case_at_once(&one, "only %d such members open", group.count);
	} else {
		blame_failures_on(row->defect ? defect_find(row->defect) : NULL);
		if (large_group_reads_whole(&group, wait_for_update) && !group.has_moved)
			skip_case("its counter stood still, so a stale count would not show");
	}
	large_group_close(&group);
}

int main(void)
{
	const char *pmu = require_pmu("hv_24x7");

	if (first_pmu_in("power8", platform()->pmus))
		report_skip_all("POWER8's hypercall has other limits");
	/* This skips the program if the catalog lacks such events, which it can only before its plan. */
	hv_24x7_event(DOMAIN_CHIP);
	hv_24x7_event(DOMAIN_CORE);

	report_start(pmu, ARRAY_SIZE(rows));
	count_on_cpu(device_cpu("hv_24x7"));
	for (const struct row *row = rows; row < rows + ARRAY_SIZE(rows); row++) {
		run_case_with_retry(check_row, row);
		report_case(text_add(TEXT(96), "%d members of domain %d are read whole",
				     row->members, row->domain));
	}
	report_finish();
}
