# SPDX-License-Identifier: GPL-2.0-only

# lib.mk sets these too late for programs.mk, or only when make was not called from make.
OUTPUT ?= $(CURDIR)
KSELFTEST_DIR ?= ..

include programs.mk

TEST_GEN_PROGS := $(PROGRAMS)
TEST_GEN_PROGS_EXTENDED := pmu-run $(HELPERS)
TEST_GEN_FILES := programs.list
TEST_PROGS_EXTENDED := run_tests.sh
TEST_FILES := vm
EXTRA_CLEAN := $(OUTPUT)/obj

OVERRIDE_TARGETS := 1
include $(KSELFTEST_DIR)/lib.mk

include rules.mk
