# SPDX-License-Identifier: GPL-2.0-only
/notation\/names\.h/d
/<limits\.h>/d
/^static u32 device_type/,/^}/d
s/return source < ARRAY_SIZE(fixed).*/return fixed[source];/
# No hybrids.
/^\/\* On a hybrid, a generic event/,/^void member_attr/{/member_attr/!d}
/fitted_pmu\.atom/,/choose_kind/d
s/group_cpu(group)/privilege()->cpu/
/A software leader stays with/,/second_pmu(group);/c\
\tbool same_place = open->cpu_wide == group->cpu_wide;
/second_pmu/d
/ring\.h\|ring_unmap\|session->ring/d
/^static void note_last_group/,/^static int open_next/{/open_next/!d}
/last_group/d
