# SPDX-License-Identifier: GPL-2.0-only

include programs.mk

MACHINE := $(lastword $(or $(notdir $(CROSS_COMPILE)),$(ARCH),$(shell uname -m)))
ifneq ($(filter powerpc% ppc%,$(MACHINE)),)
ARCH_DIRS := $(POWER_DIRS)
else ifneq ($(filter x86% i386% i486% i586% i686%,$(MACHINE)),)
ARCH_DIRS := x86_tests
else ifneq ($(filter arm64% aarch64%,$(MACHINE)),)
ARCH_DIRS := arm64_tests
else ifneq ($(filter riscv%,$(MACHINE)),)
ARCH_DIRS := riscv_tests
endif
TEST_DIRS := $(ARCH_DIRS) generic_tests sweep_tests

TEST_GEN_PROGS := $(foreach dir,$(TEST_DIRS),$(call programs_in,$(dir)))
TEST_PROGS_EXTENDED := run_tests.sh
EXTRA_CLEAN = $(addprefix $(OUTPUT)/,obj libpmu.o list_events event_tables *_test)

# $(call links,COMPILER,HEADER,FLAGS) is FLAGS if a program can be built with them.
links = $(shell echo 'int main(void) { return 0; }' | \
	$(1) -include $(2) -x c - $(3) -o /dev/null 2>/dev/null && echo $(3))

CFLAGS := -O2 $(CFLAGS)
OVERRIDE_TARGETS := 1

# Outside a kernel tree, set this on the command line.
selfdir := ..
include $(selfdir)/lib.mk

# Before Linux 6.11, lib.mk does not define _GNU_SOURCE. With the -iquote flags, the includes of
# imported_tests lead to lib/.
COMPILE = $(CC) -std=gnu11 -Wall -Wextra -D_GNU_SOURCE= -ffunction-sections -fdata-sections \
	-I. -I$(selfdir) -iquote lib -iquote lib/sampling_tests $(KHDR_INCLUDES) $(CPPFLAGS) $(CFLAGS)

# A machine that we build for from elsewhere may have another C library.
STATIC := $(if $(CROSS_COMPILE),$(call links,$(COMPILE),stdio.h,-static))

# Without libpfm4, its sweep skips. It is in the name of $(OBJ) so that installing it is noticed.
LIBPFM := $(call links,$(COMPILE) $(STATIC) $(LDFLAGS),perfmon/pfmlib.h,-lpfm)
$(OUTPUT)/libpfm_sweep_test: private COMPILE += $(if $(LIBPFM),-DHAVE_LIBPFM)
$(OUTPUT)/libpfm_sweep_test: LDLIBS += $(LIBPFM)

OBJ := $(OUTPUT)/obj/$(MACHINE)$(LIBPFM)
MODEL := $(wildcard model/*.c model/*/*.c)
HEADERS := $(wildcard */*.h */*/*.h)
LIBPMU := $(patsubst %.c,$(OBJ)/%.o,$(MODEL) $(wildcard lib/*.c lib/*/*.c))

# Each file gets its name once it is whole: make would take one that a kill left empty as done.
TO_TARGET = -o $@.tmp && mv $@.tmp $@

$(OBJ)/%.o: %.c Makefile
	$(call msg,CC,,$@)
	$(Q)mkdir -p $(@D)
	$(Q)$(COMPILE) -MMD -MP -MT $@ -MF $(@:.o=.d) -c $< $(TO_TARGET)

# A directory is newer once one of its files has been deleted.
$(OUTPUT)/libpmu.o: $(LIBPMU) $(wildcard model/ model/*/ lib/ lib/*/)
	$(call msg,LD,,$@)
	$(Q)$(CC) -r -nostdlib $(LIBPMU) $(TO_TARGET)

all: $(OUTPUT)/libpmu.o

define build_program
	$(call msg,CC,,$@)
	$(Q)$(COMPILE) $< $(OUTPUT)/libpmu.o -Wl,--gc-sections $(STATIC) $(LDFLAGS) $(LDLIBS) \
		$(TO_TARGET)
endef

vpath %_test.c $(filter-out imported_tests,$(ALL_TEST_DIRS))

$(OUTPUT)/%_test: %_test.c $(HEADERS) $(OUTPUT)/libpmu.o
	$(build_program)

$(OUTPUT)/imported_%_test: imported_tests/%_test.c $(HEADERS) $(OUTPUT)/libpmu.o
	$(build_program)

$(OUTPUT)/imported_%_test: imported_tests/%.c $(HEADERS) $(OUTPUT)/libpmu.o
	$(build_program)

-include perf_json/tables.mk
-include $(wildcard $(LIBPMU:.o=.d))
