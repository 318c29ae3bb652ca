# SPDX-License-Identifier: GPL-2.0-only
s|model/defects\.h|model/group.h|
/^\/\* Like require_pmu/,/;$/d
/^\/\* Its two halves/,/^$/d
/^\/\* XFAIL if/,/;$/d
/^#define NO_TABLE/,/^$/d
