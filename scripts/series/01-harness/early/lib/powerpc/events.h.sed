# SPDX-License-Identifier: GPL-2.0-only
# Rows may name only the PMUs of the early model/pmus.c.
/^#define ON_POWER10_DRIVER/,/^#define ON_POWER10 /c\
#define ON_POWER10 "power10 "
