# SPDX-License-Identifier: GPL-2.0-only
/model\/x86\/p5\|model\/arm64\/\|&pmuv3_pmu\|&neoverse\|&cs_etm_pmu/d
s/&p5[a-z_]*, //g
