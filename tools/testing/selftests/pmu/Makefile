# SPDX-License-Identifier: GPL-2.0-only

MACHINE := $(lastword $(or $(notdir $(CROSS_COMPILE)),$(ARCH),$(shell uname -m)))
ifneq ($(filter powerpc% ppc%,$(MACHINE)),)
FOLDERS := event_code_tests schedule_tests lib/powerpc lib/compat
else ifneq ($(filter x86% i386% i486% i586% i686%,$(MACHINE)),)
FOLDERS := x86_tests lib/x86
else ifneq ($(filter arm64% aarch64%,$(MACHINE)),)
FOLDERS := arm64_tests lib/arm64
endif
FOLDERS += generic_tests sweep_tests lib lib/compat/released model model/*

# A file named *_test.c is a program, and is linked with all the other files.
SOURCES := $(sort $(wildcard $(FOLDERS:=/*.c)))
vpath %_test.c $(filter %_tests,$(FOLDERS))

TEST_GEN_PROGS := $(notdir $(basename $(filter %_test.c,$(SOURCES))))
TEST_PROGS_EXTENDED := run_tests.sh
LOCAL_HDRS := $(wildcard */*.h */*/*.h */*/*/*.h)
EXTRA_CLEAN = $(OUTPUT)/obj $(OUTPUT)/*_test

# Before Linux 6.11, lib.mk does not define _GNU_SOURCE.
CFLAGS += -D_GNU_SOURCE=
CFLAGS += -O2 -std=gnu11 -Wall -Wextra -ffunction-sections -fdata-sections
CFLAGS += -I. -I$(selfdir) $(KHDR_INCLUDES)
LDFLAGS += -Wl,--gc-sections

include ../lib.mk

# $(call links,HEADER,FLAGS) is FLAGS if a program can be built with them.
links = $(shell echo 'int main(void) { return 0; }' | $(CC) $(CFLAGS) $(LDFLAGS) -include $(1) \
	-x c - $(2) -o /dev/null 2>/dev/null && echo $(2))

# A machine that we build for from elsewhere may have another C library.
STATIC := $(if $(CROSS_COMPILE),$(call links,stdio.h,-static))
LDFLAGS += $(STATIC)

OBJ := $(OUTPUT)/obj/$(MACHINE)
OBJECTS := $(patsubst %.c,$(OBJ)/%.o,$(filter-out %_test.c,$(SOURCES)))

$(OBJ)/%.o: %.c $(LOCAL_HDRS)
	$(call msg,CC,,$@)
	$(Q)mkdir -p $(@D) && $(COMPILE.c) $< -o $@

$(TEST_GEN_PROGS): $(OBJECTS)

# Only tools/pmu-run takes --group, and it is not installed with these programs.
CFLAGS += -DRERUN_WHOLE_PROGRAM

# Without libpfm4, its sweep skips. After installing it, make clean.
LIBPFM := $(call links,perfmon/pfmlib.h,-lpfm)
$(OUTPUT)/libpfm_sweep_test: private CFLAGS += $(if $(LIBPFM),-DHAVE_LIBPFM)
$(OUTPUT)/libpfm_sweep_test: LDLIBS += $(LIBPFM)

# With these, "utils.h" and "../event.h" of selftests/powerpc/pmu resolve to lib/compat.
CFLAGS += -iquote lib/compat -iquote lib/compat/sampling_tests

# With these, so do the names and headers of the suite's releases outside Linux.
RELEASED := $(wildcard lib/compat/released)
$(TEST_GEN_PROGS): private CFLAGS += $(if $(RELEASED),-include $(RELEASED)/names.h \
	$(addprefix -iquote ,$(RELEASED) $(wildcard $(RELEASED)/*_tests)))
