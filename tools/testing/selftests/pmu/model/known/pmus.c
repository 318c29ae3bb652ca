// SPDX-License-Identifier: GPL-2.0-only
/* This lists every PMU that we know. The tools and the tests take their names from here. */
#include "model/any_pmu.h"
#include "model/arm64/pmuv3.h"
#include "model/powerpc/platform_pmus.h"
#include "model/powerpc/power.h"
#include "model/riscv/sbi.h"
#include "model/x86/intel.h"
#include "model/x86/p5.h"
#include "model/x86/x86.h"

const struct pmu *const pmus[] = {
	/* POWER */
	&power8_pmu,
	&power9_pmu,
	&power9_dd21_pmu,
	&power9_dd22_pmu,
	&power10_pmu,
	&power10_dd1_pmu,
	&power11_pmu,
	&power12_pmu,
	&isav3_pmu,
	/* Intel */
	&p5_pmu,
	&p5_mmx_pmu,
	&p6_pmu,
	&knc_pmu,
	&skx_pmu,
	&skylake_pmu,
	&cascadelake_pmu,
	&icx_pmu,
	&icelake_pmu,
	&tigerlake_pmu,
	&rocketlake_pmu,
	&spr_pmu,
	&emeraldrapids_pmu,
	&gnr_pmu,
	&srf_pmu,
	&grandridge_pmu,
	&adl_pmu,
	&gracemont_pmu,
	&meteorlake_pmu,
	/* AMD. The first whose .cpu_ids match is used, so these must stay in order. */
	&zen1_pmu,
	&zen2_pmu,
	&zen3_pmu,
	&zen4_pmu,
	&zen5_pmu,
	&zen6_pmu,
	&zen_pmu,
	/* Arm */
	&pmuv3_pmu,
	&pmuv3p5_pmu,
	&neoverse_n1_pmu,
	&neoverse_v1_pmu,
	&neoverse_n2_pmu,
	&neoverse_n3_pmu,
	&neoverse_v3_pmu,
	NULL,
};

static const struct pmu *const undescribed[] = {
	&hv_24x7_pmu, &hv_gpci_pmu, &vpa_pmu,	    &imc_pmu, &fam15h_pmu, &pentium_pmu,
	&tsc_pmu,     &cs_etm_pmu,  &coresight_pmu, &sbi_pmu, &any_pmu,	   NULL,
};

const struct pmu *pmu_at(int index)
{
	const int nr_described = ARRAY_SIZE(pmus) - 1;

	if (index < nr_described)
		return pmus[index];
	return undescribed[index - nr_described];
}
