# SPDX-License-Identifier: GPL-2.0-only
/struct pmu \*model;/d
