# SPDX-License-Identifier: GPL-2.0-only
/^# With these, "utils/,$d
s/ lib\/compat[a-z/]*//
