# SPDX-License-Identifier: GPL-2.0-only
/model\/x86\/\|model\/arm64\/\|&p6_pmu\|&zen_pmu\|&pmuv3_pmu/d
