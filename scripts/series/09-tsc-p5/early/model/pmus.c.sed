# SPDX-License-Identifier: GPL-2.0-only
/model\/arm64\/\|&pmuv3_pmu\|&neoverse\|&cs_etm_pmu/d
