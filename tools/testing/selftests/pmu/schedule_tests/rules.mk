# SPDX-License-Identifier: GPL-2.0-only

$(OUTPUT)/groups_run_test: $(call objects,$(filter event_code_tests/%,$(TABLE_SOURCES)))
