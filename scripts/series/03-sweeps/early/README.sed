# SPDX-License-Identifier: GPL-2.0-only
/^Any PMU$/,/^Under QEMU$/{/^Under QEMU$/!d}
