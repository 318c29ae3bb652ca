// SPDX-License-Identifier: GPL-2.0-only
#include "lib/base/session.h"
#include "lib/base/settings.h"
#include "lib/named_events.h"
#include "lib/powerpc/hypervisor.h"
#include "lib/report.h"
#include "model/notation/names.h"

/* The layout of the answers that POWER8 and later give. */
#define COUNTER_INFO_VERSION 8

/* A catalog has some 1,500 files, so each kind is looked for only once. */
static u64 catalog_offset(bool of_chip)
{
	static struct member found[2];
	const char *kind = of_chip ? "chip=?" : "core=?";

	if (!found[of_chip].source && !find_named_event("hv_24x7", kind, &found[of_chip]))
		report_skip_all("hv_24x7 names no event with %s", kind);
	return found[of_chip].config & HV_24X7_OFFSET;
}

struct member hv_24x7_event(enum hv_24x7_domain domain)
{
	return (struct member){
		.source = source_of_device("hv_24x7"),
		.config = catalog_offset(domain == DOMAIN_CHIP) |
			  FIELD_PREP(HV_24X7_DOMAIN, domain),
		.config1 = domain == DOMAIN_CHIP || domain == DOMAIN_CORE ? 0 :
									    HV_24X7_OWN_PARTITION,
	};
}

struct member hv_gpci_event(u32 request, u32 offset, u8 length)
{
	return (struct member){
		.source = source_of_device("hv_gpci"),
		.config = FIELD_PREP(HV_GPCI_REQUEST, request) | HV_GPCI_INDEX,
		.config1 = FIELD_PREP(HV_GPCI_VERSION, COUNTER_INFO_VERSION) |
			   FIELD_PREP(HV_GPCI_LENGTH, length) | FIELD_PREP(HV_GPCI_OFFSET, offset),
	};
}

bool hypervisor_refuses(struct member event)
{
	const struct group group = { .count = 1, .cpu_wide = true, .members = { event } };
	int error = settings()->guest ? 0 : kernel_probe(&group).error;

	/* Before Linux 6.9, hv_gpci makes EINVAL of H_AUTHORITY. */
	if (error == EINVAL && event.source == source_of_device("hv_gpci") && collection_is_off())
		error = EPERM;
	/* These are what hv_24x7 makes of any failed call, and hv_gpci of H_AUTHORITY. */
	if (error != EIO && error != EPERM)
		return false;
	report_left_out("the rows leave out events that this hypervisor refuses");
	return true;
}
