// SPDX-License-Identifier: GPL-2.0-only
/*
 * Unless its administrator has set "Enable Performance Information Collection", a partition may count
 * only its own events. The drivers must then refuse the others with an errno that points to a
 * permission, and not with the EINVAL of a mistyped event.
 *
 * In the runner's guests this turns the setting off. Elsewhere it runs only if that is off already.
 */
#include <stdlib.h>

#include "lib/base/platform.h"
#include "lib/cases.h"
#include "lib/cpus.h"
#include "lib/powerpc/hypervisor.h"
#include "lib/report.h"
#include "lib/settable.h"

#define COLLECTION HYPERVISOR_SHIM "collection"

#define ANOTHER_PARTITION 1

static void list_cases(struct case_list *list)
{
	const struct member own = hv_24x7_event(DOMAIN_VCPU_HOME_CORE);
	const struct member anothers = MEMBER(own.source, own.config, .config1 = ANOTHER_PARTITION);
	const struct member chip = MEMBER(own.source, hv_24x7_event(DOMAIN_CHIP).config,
					  .config1 = HV_24X7_OWN_PARTITION);
	const struct member own_cycles = hv_gpci_event(HV_GPCI_PARTITION_CYCLES, 8, 8);
	const struct group_case cases[] = {
		{ "hv_24x7 refuses a chip, whichever partition is named", .refused = { chip },
		  .error = EACCES, .accepted = { own }, .scope = CPU_WIDE_ONLY },
		{ "hv_24x7 refuses a core", .refused = { hv_24x7_event(DOMAIN_CORE) },
		  .error = EACCES, .accepted = { own }, .scope = CPU_WIDE_ONLY },
		{ "hv_24x7 refuses another partition's processor", .refused = { anothers },
		  .error = EACCES, .accepted = { own }, .scope = CPU_WIDE_ONLY },
		{ "hv_gpci refuses the system's times",
		  .refused = { hv_gpci_event(HV_GPCI_HYPERVISOR_TIMES, 0, 8) }, .error = EPERM,
		  .accepted = { own_cycles }, .defect = "hv-gpci-permission-einval",
		  .scope = CPU_WIDE_ONLY,
		  .inapplicable = !has_device("hv_gpci") || hypervisor_refuses(own_cycles) },
	};

	if (hypervisor_refuses(own))
		report_skip_all(
			"the hypervisor refuses the event of this partition that the rows use");
	add_cases(list, cases, ARRAY_SIZE(cases));
}

static void allow_collection(void)
{
	set_in_guest(COLLECTION, true);
}

int main(void)
{
	require_pmu("hv_24x7");
	if (!collection_is_off() && set_in_guest(COLLECTION, false))
		atexit(allow_collection);
	else if (!collection_is_off())
		report_skip_all(
			"needs a partition with \"Enable Performance Information Collection\" off");
	verify_table(&(struct case_table){ "hv_24x7", list_cases });
}
