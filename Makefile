# SPDX-License-Identifier: GPL-2.0-only
# The standalone build. The selftest folder has its own Makefile, for kselftest.
#
# The first half compiles for one target, in $(OUT). Only tools/pmu-run/vm/build.sh calls it, having
# found the compiler, the framework and the libraries. The second half has the targets for people.

PMU := tools/testing/selftests/pmu

ifeq ($(origin OUT),command line)

CC := $(CROSS_COMPILE)gcc
FLAGS := -O2 -g -std=gnu11 -Wall -Wextra -D_GNU_SOURCE= -ffunction-sections -fdata-sections \
	$(TARGET_FLAGS) -I$(PMU) -Itools -I$(OUT)/include $(CPPFLAGS) $(CFLAGS)
LINK_FLAGS := -Wl,--gc-sections $(LDFLAGS)
ifeq ($(filter native unit sanitized,$(notdir $(OUT))),)
# A guest has no shared libraries.
LINK_FLAGS += -static -s
else ifeq ($(notdir $(OUT)),unit)
FLAGS += -O1 -Werror -fsanitize=address,undefined -fno-sanitize-recover=all
else ifeq ($(notdir $(OUT)),sanitized)
CC := clang
FLAGS += -O1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all
endif
FETCHED := $(addprefix -isystem ,$(wildcard $(OUT)/libraries/*/include)) \
	$(addprefix -L,$(wildcard $(OUT)/libraries/*/lib $(OUT)/libraries/*/lib/*-linux-*))

OBJ := $(OUT)/obj
objects = $(patsubst %.c,$(OBJ)/%.o,$(sort $(wildcard $(1))))

# $(call write,TEXT) leaves the target alone if it holds that already.
write = mkdir -p $(@D); text=$$($(1)); [ -f $@ ] && [ "$$text" = "$$(cat $@)" ] || echo "$$text" >$@

# Each file gets its name once it is whole: make would take one that a kill left empty as done.
LINK = $(CC) $(FLAGS) $(FETCHED) $(LINK_FLAGS) $(filter %.o,$^) $(LDLIBS) -o $@.new && mv $@.new $@

$(OBJ)/%.o: %.c $(OBJ)/flags
	@mkdir -p $(@D)
	$(CC) $(FLAGS) $(filter-out -L%,$(FETCHED)) $(FEATURES) -MMD -MP -MT $@ -MF $@.d.new -c $< -o $@.new
	$(RENAME_MAIN)
	mv $@.d.new $(@:.o=.d) && mv $@.new $@

$(OBJ)/flags: FORCE
	$(call write,echo '$(CC) $(FLAGS) $(LINK_FLAGS)')

# $(call library,NAME) is the flag that links an optional library, or nothing. While it is missing
# every build looks again, so that installing it is enough.
library = $(filter -l%,$(shell cat $(OBJ)/lib$(1).found 2>/dev/null))
define find_library
$(OBJ)/lib$(1).found: $(OBJ)/flags $(wildcard $(OUT)/libraries) $(if $(call library,$(1)),,FORCE)
	found=$$$$(echo 'int main(void) { return 0; }' | $(CC) $(FLAGS) $(FETCHED) $(LINK_FLAGS) \
		-include $(2) -x c - -l$(1) -o /dev/null 2>/dev/null && echo -l$(1)); \
		[ -f $$@ ] && [ -z "$$$$found$$(call library,$(1))" ] || echo "$$$$found" >$$@
endef
$(eval $(call find_library,pfm,perfmon/pfmlib.h))
$(eval $(call find_library,fdt,libfdt.h))

USES_LIBPFM := $(call objects,$(PMU)/*/libpfm_sweep_test.c tools/pmu-group/libpfm.c)
$(USES_LIBPFM): $(OBJ)/libpfm.found
$(USES_LIBPFM): FEATURES += $(if $(call library,pfm),-DHAVE_LIBPFM)
$(OBJ)/tools/coresight-check/dtb_file.o: $(OBJ)/libfdt.found
$(OBJ)/tools/coresight-check/dtb_file.o: FEATURES += $(if $(call library,fdt),-DHAVE_LIBFDT)

TRIPLET := $(shell $(CC) -dumpmachine)
ARCH_FOLDER := $(if $(filter powerpc% ppc%,$(TRIPLET)),powerpc)$(if $(filter aarch64%,$(TRIPLET)),arm64)$(if \
	$(filter x86% i386% i686%,$(TRIPLET)),x86)

# What asks the kernel but reports nothing, and so builds without the kselftest framework.
BASE := $(call objects,$(PMU)/model/*.c $(PMU)/model/*/*.c $(ARCH_FOLDER:%=$(PMU)/lib/%/platform.c) \
	$(addprefix $(PMU)/lib/,event_sources.c events.c fixes.c group_file.c known_pmus.c platform.c ring.c settings.c table_file.c))
LIBRARY := $(sort $(BASE) \
	$(filter-out %/platform.o,$(call objects,$(PMU)/lib/*.c $(PMU)/lib/*/*.c $(PMU)/lib/*/*/*.c)))

NOT_IN_RUNNER := $(addprefix %/,ask_groups.o mirror_tree.o one_binary.o)
RUNNER := $(filter-out $(NOT_IN_RUNNER),$(call objects,tools/pmu-run/*.c tools/pmu-run/*/*.c))
CORESIGHT := $(filter-out %_test.o,$(call objects,tools/coresight-check/*.c))

# A file named *_test.c is a program. The sweeps are slowest, so with --fail-fast they come last.
FOLDERS := event_code_tests schedule_tests generic_tests x86_tests arm64_tests sweep_tests
PROGRAM_SOURCES := $(foreach folder,$(FOLDERS),$(sort $(wildcard $(PMU)/$(folder)/*_test.c)))
LISTED := $(PROGRAM_SOURCES:$(PMU)/%.c=%) arm64_tests/coresight_topology_test
PROGRAMS := $(notdir $(LISTED)) ask_groups
PROGRAM_OBJECTS := $(call objects,$(PROGRAM_SOURCES) tools/coresight-check/*_test.c \
	tools/pmu-run/guest/ask_groups.c)

# All else in a program becomes local, but for the thunks that i686 code shares with the C library.
main_of = $(subst .,_,$(subst -,_,$(1)))_main
$(PROGRAM_OBJECTS): private RENAME_MAIN = $(CROSS_COMPILE)objcopy $@.new \
	--redefine-sym main=$(call main_of,$(*F)) --wildcard --keep-global-symbol $(call main_of,$(*F)) \
	--keep-global-symbol '__x86.*'
# Programs may use the names of selftests/powerpc/pmu, and those of our earlier releases.
RELEASED := $(PMU)/lib/compat/released
HELPERS := $(filter-out %_test.o,$(call objects,$(FOLDERS:%=$(PMU)/%/*.c)))
$(PROGRAM_OBJECTS) $(HELPERS): FEATURES += -iquote $(PMU)/lib/compat -iquote $(PMU)/lib/compat/sampling_tests \
	-include $(RELEASED)/names.h $(addprefix -iquote ,$(RELEASED) $(wildcard $(RELEASED)/*_tests))

$(OUT)/programs.list: FORCE
	$(call write,printf '%s\n' $(LISTED))

$(OUT)/include/programs.h: FORCE
	$(call write,printf 'PROGRAM("%s", %s)\n' $(foreach name,$(PROGRAMS),$(name) $(call main_of,$(name))) \
		coresight-check coresight_topology_test_main)

ONE_BINARY := $(OBJ)/tools/pmu-run/guest/one_binary.o $(PROGRAM_OBJECTS) $(HELPERS) $(CORESIGHT) \
	$(LIBRARY)
$(OBJ)/tools/pmu-run/guest/one_binary.o: $(OUT)/include/programs.h
$(OBJ)/programs: LDLIBS += $(call library,pfm) $(call library,fdt)
$(OBJ)/programs: $(ONE_BINARY)
	$(if $(call library,pfm)$(filter-out powerpc,$(ARCH_FOLDER)),, \
		echo 'Going on without libpfm4: the sweep of its named events will skip')
	$(if $(call library,fdt)$(filter-out arm64,$(ARCH_FOLDER)),, \
		echo 'Going on without libfdt: the CoreSight topology test will skip')
	$(LINK)

$(addprefix $(OUT)/,$(PROGRAMS) coresight-check): $(OBJ)/programs
	ln -f $< $@

$(OUT)/pmu-run: $(RUNNER) $(BASE)
	$(LINK)

$(OUT)/mirror-tree: $(call objects,tools/pmu-run/vm/mirror_tree.c $(PMU)/model/text.c)
	$(LINK)

runner: $(OUT)/pmu-run $(OUT)/mirror-tree
list: $(OUT)/programs.list
programs: runner list $(addprefix $(OUT)/,$(PROGRAMS) coresight-check)

-include $(shell find $(OBJ) -name '*.d' 2>/dev/null)

.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: FORCE runner list programs

# The kernel series ends here.

GROUP := $(call objects,tools/pmu-group/*.c)
$(OUT)/pmu-group: LDLIBS += $(call library,pfm) -ljansson
$(OUT)/pmu-group: $(GROUP) $(BASE)
	$(LINK)

pmu-group: $(OUT)/pmu-group
	$(if $(call library,pfm),,echo 'Going on without libpfm4: names come from the tables of perf alone')

# The project's own tests: each file of these folders is a program of its name.
$(OUT)/%: $(OBJ)/tests/tools/%.o $(BASE)
	$(LINK)

$(OUT)/pack_test: $(filter %/arrange.o %/util.o %/warnings.o $(OBJ)/tools/pmu-group/pack%,$(GROUP))
$(OUT)/notation_fuzz: $(filter %/expression.o %/util.o,$(GROUP))
$(OUT)/notation_fuzz: LDLIBS += -fsanitize=fuzzer

$(OUT)/arm_faults: $(ONE_BINARY)
$(OUT)/arm_faults: LDLIBS += -Wl,--wrap=syscall,--wrap=read $(call library,pfm) $(call library,fdt)

$(patsubst tests/tools/%.c,%,$(wildcard tests/tools/*.c)): %: $(OUT)/%

# The harness's macros compare signed with unsigned, and leave parameters unused.
$(OBJ)/tests/unit/%.o: FEATURES += -Wno-sign-compare -Wno-unused-parameter \
	-Wno-missing-field-initializers
$(OUT)/unit-%: LDLIBS += $(call library,pfm) $(call library,fdt)
$(OUT)/unit-%: $(OBJ)/tests/unit/%.o $(filter-out %/main.o,$(RUNNER)) $(CORESIGHT) $(LIBRARY)
	$(LINK)

# Every program, with the rows put to the model in place of the kernel.
$(OUT)/audit-rows: LDLIBS += -Wl,--wrap=verify_table $(call library,pfm) $(call library,fdt)
$(OUT)/audit-rows: $(OBJ)/tests/unit/audit_rows.o $(ONE_BINARY)
	$(LINK)

unit: $(patsubst tests/unit/%.c,$(OUT)/unit-%,$(wildcard tests/unit/*_test.c)) $(OUT)/audit-rows

else

PREFIX ?= /usr/local
MAKEFLAGS += --no-print-directory

# Set these on the command line: make run ARGS='--machine power9'. With KERNEL_TREE=DIR, the
# framework and the kernel to boot come from that tree, and nothing has to be downloaded.
ARGS :=
ARCH := ppc64le

# Some shells leave a ~ after the = as it is.
ifneq ($(filter ~/%,$(firstword $(KERNEL_TREE))),)
override KERNEL_TREE := $(patsubst ~/%,$(HOME)/%,$(KERNEL_TREE))
export KERNEL_TREE
MAKEOVERRIDES := $(filter-out KERNEL_TREE=%,$(MAKEOVERRIDES))
endif

VM := tools/pmu-run/vm

# $(call need,NAME...) installs what is missing on Debian, and names it elsewhere.
need = $(VM)/need.sh --install cc make $(if $(KERNEL_TREE),,keyring xz) $(1)

KERNEL := flex bison bc
POWER := ppc64le qemu-system-ppc64
GUESTS := $(POWER) aarch64 qemu-system-aarch64 i686 x86_64 libelf qemu-system-x86_64
LINTERS := clang-format clang-tidy git perl shellcheck ppc64le aarch64 i686 jansson libfdt
TESTS := clang sanitizers cpio dtc groff jq patch perf xmllint

all:
	@$(call need,jansson)
	@$(MAKE) programs build/pmu-group

programs:
	@$(call need)
	@$(VM)/build.sh programs native >/dev/null

build/pmu-group:
	@$(call need,jansson)
	@$(VM)/build.sh pmu-group native >/dev/null
	@cmp -s build/native/pmu-group $@ || cp --remove-destination build/native/pmu-group $@
	@ln -sfn native/pmu-events build/pmu-events

run: run-packages
	@./run_tests.sh $(ARGS)

# A suite that ARGS names may be any.
check: $(if $(ARGS),all-packages,quick-packages)
	@tests/run.sh $(ARGS)

check-all: all-packages
	@tests/run.sh --all $(ARGS)

check-long: all-packages
	@tests/run.sh --long $(ARGS)

lint:
	@$(call need,$(LINTERS))
	@tests/run.sh lint

faults:
	@$(call need,$(GUESTS) $(KERNEL))
	@tests/faults/run.sh $(ARGS)

mutants:
	@$(call need,$(POWER) $(KERNEL))
	@tests/mutants/run.sh $(ARGS)

bench:
	@$(call need,$(GUESTS) $(KERNEL) cpio dtc git jansson jq libfdt perf time xmllint)
	@tests/bench/run.sh $(ARGS)

# ARGS go to libFuzzer: make fuzz ARGS=-max_total_time=3600.
fuzz:
	@$(call need,clang sanitizers jansson)
	@tests/fuzz/run.sh build/fuzz-corpus -max_total_time=60 $(ARGS)

kselftest:
	@$(call need)
	@scripts/kselftest.sh

dist:
	@$(call need,$(subst ppc64el,ppc64le,$(subst arm64,aarch64,$(ARCH))))
	@scripts/dist.sh '$(ARCH)'

kernel-patch:
	@$(call need,git)
	@scripts/kernel-patch.sh

install: install-selftests install-pmu-group

install-selftests:
	@$(call need,ppc64le)
	@scripts/install.sh "$(DESTDIR)" "$(PREFIX)"

install-pmu-group: build/pmu-group
	install -D -m 755 build/pmu-group "$(DESTDIR)$(PREFIX)/bin/pmu-group"
	install -D -m 644 tools/pmu-group/pmu-group.1 "$(DESTDIR)$(PREFIX)/share/man/man1/pmu-group.1"
	install -D -m 644 tools/pmu-group/completion.bash "$(DESTDIR)$(PREFIX)/share/bash-completion/completions/pmu-group"
	rm -rf "$(DESTDIR)$(PREFIX)/share/pmu-group"
	[ ! -d build/pmu-events ] || cp -RH --preserve=mode build/pmu-events "$(DESTDIR)$(PREFIX)/share/pmu-group"

# On POWER the default is the running kernel.
run-packages:
	@$(call need,$(if $(filter ppc64le,$(shell uname -m)),,$(POWER) $(if $(KERNEL_TREE),$(KERNEL))))

quick-packages:
	@$(call need,$(POWER) $(LINTERS) $(TESTS))

all-packages:
	@$(call need,$(GUESTS) $(KERNEL) $(LINTERS) $(TESTS) powerpc riscv64)

clean:
	rm -rf build

.PHONY: all programs build/pmu-group run check check-all check-long lint faults mutants bench fuzz \
	kselftest dist kernel-patch install install-selftests install-pmu-group run-packages \
	quick-packages all-packages clean

endif
