// SPDX-License-Identifier: GPL-2.0-only
#include "model/defects.h"
#include "model/powerpc/platform_pmus.h"

static bool has_domain_0(const struct pmu *pmu, const struct group *group, int index)
{
	(void)pmu;
	return !FIELD_GET(HV_24X7_DOMAIN, group->members[index].config);
}

static bool is_not_about_itself(const struct pmu *pmu, const struct group *group, int index)
{
	u64 config = group->members[index].config;

	(void)pmu;
	return (config & HV_GPCI_INDEX) != HV_GPCI_INDEX ||
	       FIELD_GET(HV_GPCI_REQUEST, config) == HV_GPCI_HYPERVISOR_TIMES;
}

static const struct defect takes_domain_0 = {
	.name = "hv-24x7-takes-domain-0",
	.text = "domain 0 is passed on to the hypervisor, and so gets EIO",
	.fixed_in = "6.6", /* commit 4ff3ba4db594 */
	.triggers = has_domain_0,
	.error = EIO,
};

static const struct defect partial_answer_refused = {
	.name = "hv-gpci-partial-answer-refused",
	.text = "an event is refused if the hypervisor has more answers than fit",
	.fixed_in = "6.9", /* commit ad86d7ee43b2 */
	.triggers = is_not_about_itself,
	.error = EINVAL,
};

static const struct defect permission_einval = {
	.name = "hv-gpci-permission-einval",
	.text = "an event that the partition may not count gets EINVAL",
	.fixed_in = "6.9", /* the same commit */
	.triggers = is_not_about_itself,
	.error = EINVAL,
};

const struct pmu hv_24x7_pmu = {
	.name = "hv_24x7",
	.family = "hv_24x7",
	.beside_core = true,
	.known_defects = KNOWN_DEFECTS(&takes_domain_0),
};

const struct pmu hv_gpci_pmu = {
	.name = "hv_gpci",
	.family = "hv_gpci",
	.beside_core = true,
	.known_defects = KNOWN_DEFECTS(&partial_answer_refused, &permission_einval),
};

/* vpa_pmu, vpa_dtl or both. */
const struct pmu vpa_pmu = { .name = "vpa", .family = "vpa", .beside_core = true };

/* The units of the nest, the core and the thread, and the trace mode. */
const struct pmu imc_pmu = { .name = "imc", .family = "imc", .beside_core = true };
