// SPDX-License-Identifier: GPL-2.0-only
/*
 * An event of hv_24x7 names a domain, such as a chip or a virtual processor, and the offset of a
 * counter in it. The driver must refuse what the hypervisor's interface does not have, with an errno
 * that tells the user's mistake from a failed call. It took domain 0 before commit 4ff3ba4db594.
 *
 * The PMU has no counters to run out of, so any of its events go together. But it is a hardware PMU,
 * and so takes no member of another.
 */
#include "lib/base/platform.h"
#include "lib/base/settings.h"
#include "lib/cases.h"
#include "lib/powerpc/hypervisor.h"
#include "lib/report.h"

#define CYCLES HARDWARE(PERF_COUNT_HW_CPU_CYCLES)
#define DUMMY SOFTWARE(PERF_COUNT_SW_DUMMY)

/* Adds a row in which @wrong is refused alone, and the event that it was made from opens. */
static void add_invalid(struct case_list *list, struct member wrong, int error, const char *name)
{
	add_case(list,
		 ROW(.refused = { wrong }, .error = error,
		     .accepted = { hv_24x7_event(DOMAIN_VCPU_HOME_CORE) }, .scope = CPU_WIDE_ONLY),
		 "%s", name);
}

static bool can_count(enum hv_24x7_domain domain)
{
	if (domain <= DOMAIN_CORE && collection_is_off())
		return false;
	return !hypervisor_refuses(hv_24x7_event(domain));
}

static void list_domains(struct case_list *list)
{
	add_case(list,
		 ROW(.refused = { hv_24x7_event(0) }, .error = EINVAL,
		     .accepted = { hv_24x7_event(DOMAIN_VCPU_HOME_CORE) }, .scope = CPU_WIDE_ONLY,
		     .defect = "hv-24x7-takes-domain-0"),
		 "there is no domain 0");
	add_invalid(list, hv_24x7_event(DOMAIN_VCPU_REMOTE_NODE + 1), EINVAL,
		    "there is no domain 7");
	for (int domain = DOMAIN_CHIP; domain <= DOMAIN_VCPU_REMOTE_NODE; domain++)
		add_case(list,
			 ROW(.accepted = { hv_24x7_event(domain) }, .scope = CPU_WIDE_ONLY,
			     .inapplicable = !can_count(domain)),
			 "domain %d opens", domain);
}

static void list_invalid_events(struct case_list *list)
{
	const struct member own = hv_24x7_event(DOMAIN_VCPU_HOME_CORE);
	struct member wrong;

	wrong = own;
	wrong.config += FIELD_PREP(HV_24X7_OFFSET, sizeof(u32));
	add_invalid(list, wrong, EINVAL, "an offset must be a multiple of 8");
	wrong = own;
	wrong.config |= BIT(4);
	add_invalid(list, wrong, EINVAL, "bits 4-15 of config are reserved");
	wrong = own;
	wrong.config1 |= BIT(16);
	add_invalid(list, wrong, EINVAL, "bits 16-63 of config1 are reserved");
	wrong = own;
	wrong.config2 = 1;
	add_invalid(list, wrong, EINVAL, "config2 is reserved");
	wrong = own;
	wrong.period = BIT(28);
	add_invalid(list, wrong, EOPNOTSUPP, "an event takes no samples");
	wrong = own;
	wrong.branch_filter = PERF_SAMPLE_BRANCH_ANY;
	add_invalid(list, wrong, EOPNOTSUPP, "an event has no branch stack");
	wrong = own;
	wrong.flags = MEMBER_EXCLUDE_USER;
	add_invalid(list, wrong, EINVAL, "an event cannot leave out user space");
}

/* A real machine may have any number of each, but the runner's has one. */
static void list_absent_indexes(struct case_list *list)
{
	for (int domain = DOMAIN_CHIP; domain <= DOMAIN_VCPU_HOME_CORE; domain++) {
		struct member absent = hv_24x7_event(domain);

		absent.config |= FIELD_PREP(HV_24X7_INDEX, 1);
		add_case(list,
			 ROW(.refused = { absent }, .error = EIO,
			     .accepted = { hv_24x7_event(domain) }, .scope = CPU_WIDE_ONLY),
			 "an event of domain %d that the hypervisor refuses does not open", domain);
	}
}

static void list_groups(struct case_list *list)
{
	const struct member own = hv_24x7_event(DOMAIN_VCPU_HOME_CORE);
	const struct member cycles_of_gpci = hv_gpci_event(HV_GPCI_PARTITION_CYCLES, 8, 8);
	const struct group_case groups[] = {
		{ "a group may span domains",
		  .accepted = { hv_24x7_event(DOMAIN_CHIP), hv_24x7_event(DOMAIN_CORE), own },
		  .scope = CPU_WIDE_ONLY,
		  .inapplicable = !can_count(DOMAIN_CHIP) || !can_count(DOMAIN_CORE) },
		{ "hv_24x7 and the core are two PMUs", .refused = { own, CYCLES }, .error = EINVAL,
		  .accepted = { own, DUMMY }, .scope = CPU_WIDE_ONLY },
		{ "a software leader does not join hv_24x7 and the core",
		  .refused = { DUMMY, own, CYCLES }, .error = EINVAL,
		  .accepted = { DUMMY, own, own }, .scope = CPU_WIDE_ONLY, .ordered = true },
		{ "hv_24x7 and hv_gpci are two PMUs", .refused = { own, cycles_of_gpci },
		  .error = EINVAL, .accepted = { own, own }, .scope = CPU_WIDE_ONLY,
		  .inapplicable = !has_device("hv_gpci") || hypervisor_refuses(cycles_of_gpci) },
	};

	add_cases(list, groups, ARRAY_SIZE(groups));
}

static void list_cases(struct case_list *list)
{
	if (!can_count(DOMAIN_VCPU_HOME_CORE))
		report_skip_all(
			"the hypervisor refuses the event of this partition that the rows use");
	list_domains(list);
	list_invalid_events(list);
	if (settings()->guest && !collection_is_off())
		list_absent_indexes(list);
	list_groups(list);
}

CASES_MAIN(list_cases, "hv_24x7")
