# SPDX-License-Identifier: GPL-2.0-only
# The standalone checkout. The selftest folder has its own Makefile, for a kernel tree.

PMU := tools/testing/selftests/pmu
PREFIX ?= /usr/local
MAKEFLAGS += --no-print-directory

# Set these on the command line: make run ARGS='--machine power9'.
ARGS :=
ARCH := ppc64le

all: programs

programs: run-packages
	@$(PMU)/vm/build-programs.sh runner native >/dev/null
	@$(PMU)/vm/build-programs.sh all native >/dev/null

run: run-packages
	@./run_tests.sh $(ARGS)

check: all-packages
	@tests/run.sh $(ARGS)

lint: all-packages
	@tests/run.sh lint

faults: all-packages
	@tests/faults/run.sh $(ARGS)

bench: all-packages
	@tests/bench/run.sh $(ARGS)

kselftest:
	@scripts/install-packages.sh debian-archive-keyring gcc libc6-dev xz-utils
	@scripts/kselftest.sh

dist: run-packages
	@scripts/dist.sh '$(ARCH)'

kernel-patch:
	@scripts/kernel-patch.sh

install: install-selftests

install-selftests: run-packages
	@scripts/install.sh "$(DESTDIR)" "$(PREFIX)"

# Each installs the Debian packages that are missing.
run-packages:
	@scripts/install-packages.sh $$(cat scripts/packages/run.txt)

all-packages:
	@scripts/install-packages.sh $$(sort -u scripts/packages/*.txt)

clean:
	rm -rf build

-include tools/pmu-group/rules.mk

.PHONY: all programs run check lint faults bench kselftest dist kernel-patch install \
	install-selftests run-packages all-packages clean
