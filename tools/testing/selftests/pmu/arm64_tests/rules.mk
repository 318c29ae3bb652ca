# SPDX-License-Identifier: GPL-2.0-only

$(OBJ)/arm64_tests/dtb_file.o: $(OBJ)/libfdt.found
$(OBJ)/arm64_tests/dtb_file.o: FEATURES = $(if $(call library,fdt),-DHAVE_LIBFDT)
$(OUTPUT)/%topology_test: LDLIBS += $(call library,fdt)
