# SPDX-License-Identifier: GPL-2.0-only
# pmu-group's part of the root Makefile.

all: build/pmu-group
install: install-pmu-group

# The script knows what is stale, and lets several test suites ask at once.
build/pmu-group:
	@scripts/install-packages.sh gcc libc6-dev libjansson-dev debian-archive-keyring
	@scripts/build-pmu-group.sh host >/dev/null

install-pmu-group: build/pmu-group
	install -D -m 755 build/pmu-group "$(DESTDIR)$(PREFIX)/bin/pmu-group"
	install -D -m 644 tools/pmu-group/pmu-group.1 "$(DESTDIR)$(PREFIX)/share/man/man1/pmu-group.1"

# ARGS go to libFuzzer: make fuzz ARGS=-max_total_time=3600.
fuzz:
	@scripts/install-packages.sh clang libclang-rt-dev
	@tests/fuzz/run.sh build/fuzz-corpus -max_total_time=60 $(ARGS)

.PHONY: build/pmu-group install-pmu-group fuzz
