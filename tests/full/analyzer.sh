#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# Clang's static analyzer on every C file.
# cost: 300
. "$(dirname "$0")/../lib.sh"
. "$root/tests/tools/lint-lib.sh"

test_static_analyzer()
{
	clang_tidy_with '-bugprone-*,-misc-*,-readability-*'
}

run_suite "$@"
