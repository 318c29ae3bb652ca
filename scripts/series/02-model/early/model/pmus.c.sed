# SPDX-License-Identifier: GPL-2.0-only
/model\/x86\/\|model\/arm64\/\|&fam15h_pmu\|&cs_etm_pmu/d
/&p5_pmu/,/&neoverse/d
