// SPDX-License-Identifier: GPL-2.0-only
/*
 * The test programs as one file, which goes by the name that it is called by. A guest then unpacks
 * their shared code once, and QEMU translates it once. The Makefile renames each main().
 */
#include <err.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "lib/compat/released/names.h"

/* A program that ends with CASE_TABLE() has no main(). */
#define MAY_BE_ABSENT __attribute__((weak))
#define PROGRAM(name, function) MAY_BE_ABSENT int function(int argc, char *argv[]);
#include "programs.h"
#undef PROGRAM

int main(int argc, char *argv[])
{
	static const struct {
		const char *name;
		int (*main)(int argc, char *argv[]);
	} programs[] = {
#define PROGRAM(name, function) { name, function },
#include "programs.h"
	};

	for (size_t i = 0; i < sizeof(programs) / sizeof(*programs); i++)
		if (!strcmp(programs[i].name, program_invocation_short_name))
			return programs[i].main ? programs[i].main(argc, argv) : case_table_main();
	errx(EXIT_FAILURE, "this file holds several programs, and none of this name");
}
