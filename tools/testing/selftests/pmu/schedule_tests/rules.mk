# SPDX-License-Identifier: GPL-2.0-only

$(OUTPUT)/groups_run_test: $(call objects,$(POWER_TABLES))
