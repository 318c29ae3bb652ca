# SPDX-License-Identifier: GPL-2.0-only
# What there is to build. A file named *_test.c in one of these folders is a test program.

# The sweeps are slowest, so with --fail-fast they come last.
FOLDERS := event_code_tests schedule_tests x86_tests arm64_tests sweep_tests

PROGRAM_SOURCES := $(foreach folder,$(FOLDERS),$(sort $(wildcard $(folder)/*_test.c)))
PROGRAMS := $(notdir $(PROGRAM_SOURCES:.c=))

# Programs that pmu-run starts for a purpose of its own.
HELPERS := ask_groups

LIBRARY_SOURCES := $(wildcard model/*.c lib/*.c lib/compat/*.c) \
	$(filter-out %_test.c $(HELPERS:%=\%/%.c),$(wildcard $(FOLDERS:=/*.c)))
RUNNER_SOURCES := $(wildcard runner/*.c) vm/init.c

# The programs that are tables of rows, which other programs can link to see every row.
TABLE_SOURCES := $(shell grep -l '^CASE_TABLE' /dev/null $(PROGRAM_SOURCES))
POWER_TABLES := $(filter event_code_tests/%,$(TABLE_SOURCES))
