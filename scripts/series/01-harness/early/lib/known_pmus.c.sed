# SPDX-License-Identifier: GPL-2.0-only
/^\tif (is_core) {/,/^\t}/c\
\tif (is_core)\
\t\tplatform->core = pmu;
/^struct pmu fitted_pmu;/d
/^\tif (is_core && pmu->derive) {/,/^\t}/d
/->settle/d
