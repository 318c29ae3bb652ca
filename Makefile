# SPDX-License-Identifier: GPL-2.0-only
# The standalone checkout. The selftest folder has its own Makefile, for a kernel tree.

PMU := tools/testing/selftests/pmu
PREFIX ?= /usr/local
MAKEFLAGS += --no-print-directory

# Set these on the command line: make run ARGS='--machine power9'.
ARGS :=
ARCH := ppc64le

all: programs

# $(call packages,LIST...) installs what is missing of those lists in scripts/packages.
packages = scripts/install-packages.sh $$(sort -u $(patsubst %,scripts/packages/%.txt,build $(1)))

programs:
	@$(call packages)
	@$(PMU)/vm/build-programs.sh runner native >/dev/null
	@$(PMU)/vm/build-programs.sh all native >/dev/null

run: run-packages
	@./run_tests.sh $(ARGS)

check: all-packages
	@tests/run.sh $(ARGS)

check-long: all-packages
	@tests/run.sh --long $(ARGS)

lint:
	@$(call packages,lint ppc64le)
	@tests/run.sh lint

faults:
	@$(call packages,ppc64le run kernel x86)
	@tests/faults/run.sh $(ARGS)

bench:
	@$(call packages,ppc64le run kernel bench)
	@tests/bench/run.sh $(ARGS)

kselftest:
	@$(call packages)
	@scripts/kselftest.sh

dist:
	@$(call packages,$(if $(filter ppc64% powerpc,$(ARCH)),ppc64le))
	@scripts/dist.sh '$(ARCH)'

kernel-patch:
	@scripts/kernel-patch.sh

install: install-selftests

install-selftests:
	@$(call packages,ppc64le)
	@scripts/install.sh "$(DESTDIR)" "$(PREFIX)"

run-packages:
	@$(call packages,ppc64le run)

all-packages:
	@$(call packages,ppc64le run kernel x86 arm64 pmu-group lint check)

clean:
	rm -rf build

-include tools/pmu-group/rules.mk

.PHONY: all programs run check check-long lint faults bench kselftest dist kernel-patch install \
	install-selftests run-packages all-packages clean
