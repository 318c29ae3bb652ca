# SPDX-License-Identifier: GPL-2.0-only
# Which programs there are. A new test needs no change here, nor in the Makefile.

# The sweeps are slowest, so they come last.
POWER_DIRS := event_code_tests imported_tests schedule_tests lpar_tests powernv_tests
ALL_TEST_DIRS := $(POWER_DIRS) generic_tests x86_tests arm64_tests riscv_tests sweep_tests

# $(call programs_in,DIR): each NAME_test.c is a program of that name. Those of imported_tests get
# a prefix, since Linux has tests with the same names as ours.
sources_in = $(basename $(notdir $(sort $(wildcard $(1)/*.c))))
imported_names = $(patsubst %,imported_%_test,$(patsubst %_test,%,$(1)))
programs_in = $(if $(filter %imported_tests,$(1)), \
	$(call imported_names,$(call sources_in,$(1))),$(filter %_test,$(call sources_in,$(1))))
