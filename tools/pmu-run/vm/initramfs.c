// SPDX-License-Identifier: GPL-2.0-only
#include <ftw.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "model/text.h"
#include "pmu-run/guest/init.h"
#include "pmu-run/vm/initramfs.h"

/* nftw() passes no context. */
static FILE *archive;
static size_t rootfs_length;

static void align(void)
{
	while (ftell(archive) % 4)
		putc(0, archive);
}

static void add_header(const char *path, mode_t mode, size_t size)
{
	const char *name = path + (*path == '/');

	align();
	/*
	 * Inode, mode, owner, group, links, time, size, four device numbers, name size,
	 * checksum.
	 */
	fprintf(archive, "070701%08x%08x%016x%08x%08x%08zx%032x%08zx%08x%s%c", 0, mode, 0, 1, 0,
		size, 0, strlen(name) + 1, 0, name, 0);
	align();
}

static void add_stream(const char *name, mode_t mode, FILE *file)
{
	fseek(file, 0, SEEK_END);
	add_header(name, mode, ftell(file));
	copy_file(file, archive, SCRATCH_NAME);
}

static void add_file(const char *name, mode_t mode, const char *path)
{
	FILE *file = fopen(path, "re");

	if (!file)
		die("cannot read %s: %m", path);
	add_stream(name, mode, file);
	fclose(file);
}

static void add_program(const char *name, const char *folder, const char *program)
{
	add_file(name, S_IFREG | 0755, text_add(TEXT(PATH_MAX), "%s/%s", folder, program));
}

static void add_link(const char *name, const char *target, size_t length)
{
	add_header(name, S_IFLNK | 0777, length);
	fwrite(target, 1, length, archive);
}

/* Neighbours that are one file go in once. */
static void add_programs(const char *folder, const struct strings *programs)
{
	const char *packed = NULL;
	struct stat status;
	ino_t inode = 0;

	for (int i = 0; i < programs->count; i++) {
		const char *program = programs->items[i];
		const char *name = text_add(TEXT(PATH_MAX), GUEST_PROGRAMS "/%s", program);

		if (stat(text_add(TEXT(PATH_MAX), "%s/%s", folder, program), &status))
			die("cannot read %s/%s: %m", folder, program);
		if (packed && status.st_ino == inode) {
			add_link(name, packed, strlen(packed));
		} else {
			add_program(name, folder, program);
			packed = program;
			inode = status.st_ino;
		}
	}
}

static int add_rootfs_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
	const char *name = path + rootfs_length;
	char target[PATH_MAX];
	ssize_t length;

	if (type == FTW_F) {
		add_file(name, status->st_mode, path);
	} else if (type == FTW_D && walk->level) {
		add_header(name, status->st_mode, 0);
	} else if (type == FTW_SL) {
		length = readlink(path, target, sizeof(target));
		if (length < 0)
			die("cannot read %s: %m", path);
		add_link(name, target, length);
	}
	return 0;
}

static void add_rootfs(const char *rootfs)
{
	rootfs_length = strlen(rootfs);
	nftw(rootfs, add_rootfs_entry, 16, FTW_PHYS);
}

static void add_plan(const struct strings *programs, const struct strings *environment)
{
	FILE *plan = scratch_file();

	for (int i = 0; i < environment->count; i++)
		fprintf(plan, "%s%c", environment->items[i], 0);
	for (int i = 0; i < programs->count; i++)
		fprintf(plan, "%s%c", programs->items[i], 0);
	add_stream(GUEST_PLAN, S_IFREG | 0644, plan);
	fclose(plan);
}

FILE *initramfs_create(const char *folder, const struct strings *programs,
		       const struct strings *environment, FILE *groups, const char *kernel_files)
{
	archive = scratch_file();
	add_program(GUEST_INIT, folder, "pmu-run");
	add_plan(programs, environment);
	add_header(GUEST_PROGRAMS, S_IFDIR | 0755, 0);
	add_programs(folder, programs);
	if (groups)
		add_stream(GUEST_GROUPS, S_IFREG | 0644, groups);
	add_rootfs(text_add(TEXT(PATH_MAX), "%s/rootfs", folder));
	if (kernel_files)
		add_rootfs(kernel_files);
	add_header("TRAILER!!!", 0, 0);
	fflush(archive);
	check_written(archive, SCRATCH_NAME);
	return archive;
}
