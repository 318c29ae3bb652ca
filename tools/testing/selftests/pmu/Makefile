# SPDX-License-Identifier: GPL-2.0-only

MACHINE := $(or $(notdir $(CROSS_COMPILE)),$(ARCH),$(shell uname -m))
ifneq ($(filter powerpc% ppc%,$(MACHINE)),)
FOLDERS := event_code_tests schedule_tests lib/powerpc lib/compat
else ifneq ($(filter x86% i386% i686%,$(MACHINE)),)
FOLDERS := x86_tests lib/x86
else ifneq ($(filter arm64% aarch64%,$(MACHINE)),)
FOLDERS := arm64_tests lib/arm64
endif
FOLDERS += generic_tests sweep_tests lib lib/compat/released model model/*

SOURCES := $(sort $(wildcard $(FOLDERS:=/*.c)))
vpath %_test.c $(FOLDERS)

TEST_GEN_PROGS := $(notdir $(basename $(filter %_test.c,$(SOURCES))))
TEST_PROGS_EXTENDED := run_tests.sh
LOCAL_HDRS := $(wildcard */*.h */*/*.h)
EXTRA_CLEAN = $(OUTPUT)/obj

include ../lib.mk

# $(call links,HEADER,FLAGS) is FLAGS if a program can be built with them.
links = $(shell echo 'int main(void) { return 0; }' | $(CC) $(CFLAGS) $(LDFLAGS) -include $(1) \
	-x c - $(2) -o /dev/null 2>/dev/null && echo $(2))

CFLAGS += -O2 -std=gnu11 -Wall -Wextra -ffunction-sections -fdata-sections
CFLAGS += -I. -I$(selfdir) $(KHDR_INCLUDES)
LDFLAGS += -Wl,--gc-sections
# A machine that we build for from elsewhere may have another C library.
STATIC := $(if $(CROSS_COMPILE),$(call links,stdio.h,-static))
LDFLAGS += $(STATIC)
LIBPFM := $(call links,perfmon/pfmlib.h,-lpfm)

# The folder's name keeps two builds apart, so that installing libpfm4 is enough to use it.
OBJ := $(OUTPUT)/obj/$(MACHINE)$(LIBPFM)
OBJECTS := $(patsubst %.c,$(OBJ)/%.o,$(filter-out %_test.c,$(SOURCES)))

$(OBJ)/%.o: %.c $(LOCAL_HDRS)
	$(call msg,CC,,$@)
	$(Q)mkdir -p $(@D) && $(COMPILE.c) $< -o $@

$(TEST_GEN_PROGS): $(OBJECTS)

CFLAGS += $(if $(LIBPFM),-DHAVE_LIBPFM)
$(OUTPUT)/libpfm_sweep_test: LDLIBS += $(LIBPFM)

# With these, "utils.h" and "../event.h" of selftests/powerpc/pmu resolve to lib/compat.
CFLAGS += -iquote lib/compat -iquote lib/compat/sampling_tests

# With these, so do the names and headers of our earlier releases.
RELEASED := lib/compat/released
$(TEST_GEN_PROGS): private CFLAGS += -include $(RELEASED)/names.h \
	$(addprefix -iquote ,$(RELEASED) $(wildcard $(RELEASED)/*_tests))
