# SPDX-License-Identifier: GPL-2.0-only
/^# Only tools\/pmu-run takes/,$d
s/ schedule_tests lib\/powerpc lib\/compat$/ lib\/powerpc/
/^else ifneq/,/^FOLDERS/d
s/^FOLDERS += .*/FOLDERS += lib model model\/*/
