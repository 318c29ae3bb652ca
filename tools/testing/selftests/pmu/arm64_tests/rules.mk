# SPDX-License-Identifier: GPL-2.0-only
# Holds the flag that links libfdt, or nothing. While it is empty every build looks again, so
# that installing the library is enough.
LIBFDT_FOUND := $(OBJ)/libfdt
LIBFDT = $(filter -l%,$(shell cat $(LIBFDT_FOUND) 2>/dev/null))

$(LIBFDT_FOUND): $(OBJ)/flags $(if $(LIBFDT),,FORCE)
	@found='$(call links,libfdt.h,$(STATIC) -lfdt)'; \
		[ -f $@ ] && [ -z "$$found$(LIBFDT)" ] || echo "$$found" >$@

$(OBJ)/arm64_tests/dtb_file.o: $(LIBFDT_FOUND)
$(OBJ)/arm64_tests/dtb_file.o: FEATURES = $(if $(LIBFDT),-DHAVE_LIBFDT)
$(OUTPUT)/%topology_test: LDLIBS += $(LIBFDT)
