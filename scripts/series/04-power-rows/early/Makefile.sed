# SPDX-License-Identifier: GPL-2.0-only
/^# With these, so do/,$d
s/ lib\/compat\/released//
