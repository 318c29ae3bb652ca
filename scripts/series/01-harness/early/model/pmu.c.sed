# SPDX-License-Identifier: GPL-2.0-only
s/^\/\* Looking things up.*/\/* Looking up a PMU. *\//
/^const struct pmu \*pmu_find/,/^}/d
/^const struct field \*pmu_field/,$d
