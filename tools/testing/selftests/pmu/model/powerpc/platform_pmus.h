/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * POWER has PMUs beside the core's. In an LPAR, hv_24x7 and hv_gpci ask the hypervisor for counts,
 * and vpa_pmu and vpa_dtl read what it leaves in each CPU's virtual processor area (VPA). Without a
 * hypervisor there are the in-memory counters (IMC). None has a description.
 *
 * The fields are those of each PMU's format/ directory in sysfs.
 */
#ifndef PMU_MODEL_POWERPC_PLATFORM_PMUS_H
#define PMU_MODEL_POWERPC_PLATFORM_PMUS_H

#include "model/pmu.h"

extern const struct pmu hv_24x7_pmu, hv_gpci_pmu, vpa_pmu, imc_pmu;

/* In config. The index is that of a chip, a core or a virtual processor, as the domain says. */
#define HV_24X7_DOMAIN GENMASK_ULL(3, 0)
#define HV_24X7_INDEX GENMASK_ULL(31, 16)
#define HV_24X7_OFFSET GENMASK_ULL(63, 32)

enum hv_24x7_domain {
	DOMAIN_CHIP = 1,
	DOMAIN_CORE,
	/* What a virtual processor did on its home core, on that one's chip, and further away. */
	DOMAIN_VCPU_HOME_CORE,
	DOMAIN_VCPU_HOME_CHIP,
	DOMAIN_VCPU_HOME_NODE,
	DOMAIN_VCPU_REMOTE_NODE,
};

/* In config1, this stands for the partition that asks. */
#define HV_24X7_OWN_PARTITION 0xffff

/* In config. With every bit of the index set, a partition asks about itself. */
#define HV_GPCI_REQUEST GENMASK_ULL(31, 0)
#define HV_GPCI_INDEX GENMASK_ULL(63, 32)

/* Three requests of hv_gpci. The last is about the whole system. */
#define HV_GPCI_PROCESSOR_TIMES 0x10
#define HV_GPCI_PARTITION_CYCLES 0x20
#define HV_GPCI_HYPERVISOR_TIMES 0xf0

/* In config1: which bytes of the answer are the count. */
#define HV_GPCI_VERSION GENMASK_ULL(23, 16)
#define HV_GPCI_LENGTH GENMASK_ULL(31, 24)
#define HV_GPCI_OFFSET GENMASK_ULL(63, 32)

/* The codes of vpa_dtl: which kinds of dispatch it logs. */
#define VPA_DTL_CEDES 1
#define VPA_DTL_ALL 7

/* Its period is how often the log is copied, in nanoseconds. */
#define VPA_DTL_PERIOD 1000000000ULL

#endif
