# SPDX-License-Identifier: GPL-2.0-only
# How to build. Kept apart from Makefile so that pmu-run builds without the kselftest framework.

OBJ := $(OUTPUT)/obj
LIBRARY := $(OBJ)/libpmu.a
objects = $(patsubst %.c,$(OBJ)/%.o,$(1))

CFLAGS += -O2 -g -std=gnu11 -Wall -Wextra -D_GNU_SOURCE= -ffunction-sections -fdata-sections
CPPFLAGS += -I. -I$(KSELFTEST_DIR) $(KHDR_INCLUDES)
# With these, "utils.h", "../event.h" and "../sampling_tests/misc.h" resolve to lib/compat.
CPPFLAGS += -iquote lib/compat -iquote lib/compat/sampling_tests
LDFLAGS += -Wl,--gc-sections

# $(call links,HEADER,FLAGS) is FLAGS if a program can use them. Only recipes call it, so that
# finding nothing stale stays quick.
links = $(shell echo 'int main(void) { return 0; }' | $(CC) $(CFLAGS) $(CPPFLAGS) $(LDFLAGS) \
	-include $(1) -x c - $(2) -o /dev/null 2>/dev/null && echo $(2))

# A guest has no shared libraries, so link statically wherever that works.
STATIC = $(eval STATIC := $(call links,stdio.h,-static))$(STATIC)

# $(call library,NAME) is the flag that links an optional library, or nothing. While it is
# missing every build looks again, so that installing it is enough.
library = $(filter -l%,$(shell cat $(OBJ)/lib$(1).found 2>/dev/null))
define find_library
$(OBJ)/lib$(1).found: $(OBJ)/flags $(if $(call library,$(1)),,FORCE)
	@found='$$(call links,$(2),$$(STATIC) -l$(1))'; \
		[ -f $$@ ] && [ -z "$$$$found$$(call library,$(1))" ] || echo "$$$$found" >$$@
endef
$(eval $(call find_library,pfm,perfmon/pfmlib.h))
$(eval $(call find_library,fdt,libfdt.h))

$(OBJ)/sweep_tests/libpfm_sweep_test.o: $(OBJ)/libpfm.found
$(OBJ)/sweep_tests/libpfm_sweep_test.o: FEATURES = $(if $(call library,pfm),-DHAVE_LIBPFM)
$(OUTPUT)/libpfm_sweep_test: LDLIBS += $(call library,pfm)

# Changes when the compiler or its flags do, so that one folder never mixes architectures.
$(OBJ)/flags: FORCE
	@mkdir -p $(@D)
	@flags='$(CC) $(CFLAGS) $(CPPFLAGS) $(LDFLAGS)'; \
		[ "$$flags" = "$$(cat $@ 2>/dev/null)" ] || echo "$$flags" >$@

$(OUTPUT)/programs.list: FORCE
	@mkdir -p $(@D)
	@list=$$(printf '%s\n' $(PROGRAM_SOURCES:.c=)); \
		[ "$$list" = "$$(cat $@ 2>/dev/null)" ] || echo "$$list" >$@

# Each file gets its name once it is whole: make would take one that a kill left empty as done.
$(OBJ)/%.o: %.c $(OBJ)/flags
	$(call msg,CC,,$@)
	@mkdir -p $(@D)
	$(Q)$(CC) $(CFLAGS) $(CPPFLAGS) $(FEATURES) -MMD -MP -MT $@ -MF $@.d.new -c $< -o $@.new
	@mv $@.d.new $(@:.o=.d) && mv $@.new $@

$(LIBRARY): $(call objects,$(LIBRARY_SOURCES))
	$(Q)rm -f $@.new && $(CROSS_COMPILE)ar rcs $@.new $^ && mv $@.new $@

LINK = $(CC) $(CFLAGS) $(LDFLAGS) $(STATIC) $(filter %.o,$^) $(filter %.a,$^) $(LDLIBS) \
	-o $@.new && mv $@.new $@

define program_rule
$(OUTPUT)/$(notdir $(1:.c=)): $(call objects,$(1)) $(LIBRARY)
	$$(call msg,LINK,,$$@)
	$$(Q)$$(LINK)
endef
$(foreach source,$(filter-out $(POWER_TABLES),$(PROGRAM_SOURCES)) $(HELPERS:%=sweep_tests/%.c),\
	$(eval $(call program_rule,$(source))))

# These programs are hard links to one file, which picks its table by the name that it is called
# by. A guest then unpacks that code once, and QEMU translates it once.
$(OBJ)/power_tables: $(call objects,$(POWER_TABLES)) $(LIBRARY)
	$(call msg,LINK,,$@)
	$(Q)$(LINK)

$(addprefix $(OUTPUT)/,$(notdir $(POWER_TABLES:.c=))): $(OBJ)/power_tables
	$(Q)ln -f $< $@

# A folder can add rules of its own.
-include $(FOLDERS:=/rules.mk)

# What the runner needs of the library, none of which includes kselftest.h.
RUNNER_LIBRARY := $(wildcard model/*.c lib/platform*.c) lib/events.c lib/group_file.c lib/settings.c

$(OUTPUT)/pmu-run: $(call objects,$(RUNNER_SOURCES) $(RUNNER_LIBRARY))
	$(call msg,LINK,,$@)
	$(Q)$(LINK)

-include $(wildcard $(OBJ)/*/*.d $(OBJ)/*/*/*.d)

.DELETE_ON_ERROR:
.PHONY: FORCE
