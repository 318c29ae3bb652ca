# SPDX-License-Identifier: GPL-2.0-only
# Gives tools/pmu-run/Makefile, the first half of the root Makefile, a heading of its own.
2,/^$/c\
# Builds the runner and the selftests for one target, in $(OUT). Only vm/build.sh calls it, from the\
# top of the tree, having found the compiler, the framework and the libraries.\

