# SPDX-License-Identifier: GPL-2.0-only
# Compiles pmu-group and its test programs in $(OUT). scripts/build-pmu-group.sh runs it from the
# root of the checkout, and links the libraries that it fetched into $(OUT).

PMU := tools/testing/selftests/pmu
FLAGS := -O2 -g -std=gnu11 -Wall -Wextra -D_GNU_SOURCE -I$(PMU) -Itools $(VARIANT_FLAGS) \
	$(CPPFLAGS) $(CFLAGS)

objects = $(patsubst %.c,$(OUT)/%.o,$(wildcard $(1)))
MODEL := $(call objects,$(PMU)/model/*.c)
LIBRARY := $(call objects,$(addprefix $(PMU)/lib/,platform*.c events.c group_file.c settings.c))
LINK = $(CC) $(FLAGS) $(VARIANT_LIBRARIES) $(LDFLAGS) $^ -o $@

$(OUT)/pmu-group: $(call objects,tools/pmu-group/*.c) $(LIBRARY) $(MODEL)
	$(LINK) -lpfm -ljansson

$(OUT)/seeded-groups: $(call objects,tests/tools/seeded_groups.c $(PMU)/sweep_tests/generate*.c) \
		$(MODEL)
	$(LINK)

$(OUT)/print-attrs: $(call objects,tests/tools/print_attrs.c) $(MODEL)
	$(LINK)

$(OUT)/hold-group: $(call objects,tests/tools/hold_group.c) $(LIBRARY) $(MODEL)
	$(LINK)

$(OUT)/pack-test: $(call objects,tests/tools/pack_test.c $(PMU)/sweep_tests/generate*.c \
		$(addprefix tools/pmu-group/,arrange.c pack*.c util.c warnings.c)) $(MODEL)
	$(LINK)

$(OUT)/fuzz-notation: $(call objects,tests/fuzz/notation_fuzz.c \
		$(addprefix tools/pmu-group/,expression.c util.c)) $(MODEL)
	$(LINK) -fsanitize=fuzzer

$(OUT)/%.o: %.c $(OUT)/flags
	@mkdir -p $(@D)
	$(CC) $(FLAGS) -MMD -MP -c $< -o $@

$(OUT)/flags: FORCE
	@flags='$(CC) $(FLAGS) $(LDFLAGS)'; [ "$$flags" = "$$(cat $@ 2>/dev/null)" ] || echo "$$flags" >$@

-include $(shell find $(OUT) -name '*.d')

.DELETE_ON_ERROR:
.PHONY: FORCE
