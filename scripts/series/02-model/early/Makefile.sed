# SPDX-License-Identifier: GPL-2.0-only
/^# Without libpfm4/,$d
s/ schedule_tests lib\/powerpc lib\/compat$/ lib\/powerpc/
/^else ifneq/,/^FOLDERS/d
s/^FOLDERS += .*/FOLDERS += lib model model\/*/
