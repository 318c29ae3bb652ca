# SPDX-License-Identifier: GPL-2.0-only
s/pmu_find(/pmu_named(/
