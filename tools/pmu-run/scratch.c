// SPDX-License-Identifier: GPL-2.0-only
#include <fcntl.h>
#include <ftw.h>
#include <stdlib.h>
#include <unistd.h>

#include "pmu-run/process.h"
#include "pmu-run/scratch.h"

static char *folder;
static pid_t owner;

static const char *temporary_folder(void)
{
	const char *chosen = getenv("TMPDIR");

	return chosen && *chosen ? chosen : P_tmpdir;
}

const char *scratch_name(void)
{
	static char *name;

	if (!name)
		name = format_string("a temporary file in %s", temporary_folder());
	return name;
}

FILE *scratch_file(void)
{
	char *path = format_string("%s/pmu-run.XXXXXX", temporary_folder());
	/* QEMU and the programs inherit some of these. */
	int fd = mkstemp(path);

	if (fd < 0)
		die("cannot create %s: %m", scratch_name());
	unlink(path);
	free(path);
	return allocated(fdopen(fd, "w+"));
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
	(void)status;
	(void)type;
	(void)walk;
	remove(path);
	return 0;
}

static void remove_folder(void)
{
	/* A script that is being killed may yet add a file. */
	for (int try = 0; try < 10 && !access(folder, F_OK); try++) {
		usleep(try * 10000);
		nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
	}
}

const char *scratch_folder(void)
{
	char *pattern;

	if (folder)
		return folder;
	pattern = format_string("%s/pmu-run.XXXXXX", temporary_folder());
	if (!mkdtemp(pattern))
		die("cannot create a folder in %s: %m", temporary_folder());
	/* The scripts change their folder, so the path must be a whole one. */
	folder = allocated(realpath(pattern, NULL));
	free(pattern);
	owner = getpid();
	if (!fork_guard()) {
		remove_folder();
		_exit(EXIT_SUCCESS);
	}
	return folder;
}

void scratch_folder_remove(void)
{
	if (owner == getpid())
		remove_folder();
}
