# SPDX-License-Identifier: GPL-2.0-only
# Builds the unit tests, under ASan and UBSan, in build/unit. Run from the selftest folder, as
# tests/cli/unit.sh does. Each tests/unit/NAME_test.c is a program on kselftest_harness.h.

ROOT := ../../../..
OUTPUT := $(ROOT)/build/unit
CC := gcc
CFLAGS := -Werror -fsanitize=address,undefined -fno-sanitize-recover=all

include programs.mk
include rules.mk
CFLAGS += -O1
override STATIC :=

UNIT_TESTS := $(patsubst $(ROOT)/tests/unit/%.c,$(OUTPUT)/unit-%,$(wildcard $(ROOT)/tests/unit/*_test.c))

$(OBJ)/librunner.a: $(call objects,$(filter-out runner/main.c,$(RUNNER_SOURCES)))
	rm -f $@ && ar rcs $@ $^

# The harness's macros compare signed with unsigned, and leave parameters unused.
$(OBJ)/unit/%.o: $(ROOT)/tests/unit/%.c $(OBJ)/flags
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(CPPFLAGS) -isystem $(KSELFTEST_DIR) -Wno-sign-compare \
		-Wno-unused-parameter -Wno-missing-field-initializers -MMD -MP -c $< -o $@

$(OUTPUT)/unit-%: $(OBJ)/unit/%.o $(OBJ)/librunner.a $(LIBRARY)
	$(LINK)

$(OUTPUT)/unit-rows_test: $(call objects,$(TABLE_SOURCES))

unit: $(UNIT_TESTS) $(OUTPUT)/pmu-run

.SECONDARY:
.PHONY: unit
