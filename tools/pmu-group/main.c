// SPDX-License-Identifier: GPL-2.0-only
/* pmu-group: says why a PMU refuses a group of events, and how to count them anyway. */
#include <stdio.h>

#include "pmu-group/options.h"

int main(int argc, char **argv)
{
	enum status status;

	options_parse(argc, argv);
	status = options.command();
	if (fflush(stdout) || ferror(stdout))
		die("cannot write the output: %m");
	return status;
}
