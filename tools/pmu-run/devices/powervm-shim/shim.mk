# SPDX-License-Identifier: GPL-2.0-only
# Compiler flags that force the shim into an unedited tree. Make expands them for each object.
SHIM_HOST := arch/powerpc/platforms/pseries/hvconsole.o
SHIM_FLAGS = $(if $(filter arch/powerpc/perf/hv-%.o,$@),-Dplpar_hcall_norets=powervm_shim_hcall) \
	$(if $(filter $(SHIM_HOST),$@),-include $(SHIM)/hypervisor.c)
