// SPDX-License-Identifier: GPL-2.0-only
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "coresight-check/coresight.h"
#include "coresight-check/dtb_file.h"

#define MAX_BYTES ((size_t)DTB_MAX_MIB << 20)
/* A dump of a whole partition has padding after its tree. */
#define MAX_FILE_MIB 64
/* A GPU's is searched for each of its sources. */
#define MAX_COMPATIBLE 4096
/* Properties share names, and libfdt measures a name at each use. */
#define MAX_PROPERTY_NAME 1024

/* Evaluates to false. */
#define REFUSE(error, ...) (text_add(error, __VA_ARGS__), false)

#ifdef HAVE_LIBFDT
#include <libfdt.h>

#define OLDEST_VERSION 16

const char *const dtb_unsupported;

static bool header_is_sound(const void *blob, size_t size, struct text *error)
{
	if (size < sizeof(fdt32_t) || fdt_magic(blob) != FDT_MAGIC)
		return REFUSE(
			error,
			"not a device tree blob: byte 0 does not start the magic number; compile a .dts with dtc");
	if (size < sizeof(struct fdt_header))
		return REFUSE(error, "truncated: it ends at byte %zu, inside its header", size);
	if (fdt_totalsize(blob) > MAX_BYTES)
		return REFUSE(error, "its header gives %u bytes, and the limit is %d MiB",
			      fdt_totalsize(blob), DTB_MAX_MIB);
	if (fdt_totalsize(blob) > size)
		return REFUSE(error, "truncated: it ends at byte %zu of %u", size,
			      fdt_totalsize(blob));
	if (fdt_version(blob) < OLDEST_VERSION)
		return REFUSE(
			error,
			"its header gives format version %u, and the oldest that we read is %d",
			fdt_version(blob), OLDEST_VERSION);
	if (fdt_check_header(blob))
		return REFUSE(error, "corrupt header: %s", fdt_strerror(fdt_check_header(blob)));
	return true;
}

/*
 * Counts the nodes, and finds the place of a corruption. It comes before fdt_check_full(), which
 * in libfdt 1.6 never returns from some properties of negative length.
 */
static bool structure_is_sound(const void *blob, int *nodes, struct text *error)
{
	int depth = 0, next, length;
	const char *name;
	u32 tag = FDT_NOP;

	for (int offset = 0; tag != FDT_END; offset = next) {
		u32 byte = fdt_off_dt_struct(blob) + offset;

		tag = fdt_next_tag(blob, offset, &next);
		if (next <= offset || (!offset && tag != FDT_BEGIN_NODE))
			return REFUSE(error,
				      "corrupt at byte %u: no whole node or property starts there",
				      byte);
		if (tag == FDT_PROP &&
		    (!fdt_getprop_by_offset(blob, offset, &name, &length) || length < 0))
			return REFUSE(error,
				      "corrupt at byte %u: a property has a bad name or length",
				      byte);
		if (tag == FDT_PROP && length > MAX_COMPATIBLE && !strcmp(name, "compatible"))
			return REFUSE(error,
				      "at byte %u a compatible is over the limit of %d bytes", byte,
				      MAX_COMPATIBLE);
		if (tag == FDT_PROP && strlen(name) > MAX_PROPERTY_NAME)
			return REFUSE(error,
				      "at byte %u a property's name is over the limit of %d bytes",
				      byte, MAX_PROPERTY_NAME);
		*nodes += tag == FDT_BEGIN_NODE;
		depth += (tag == FDT_BEGIN_NODE) - (tag == FDT_END_NODE);
		if (depth < 0 || (tag == FDT_END && depth))
			return REFUSE(
				error,
				"corrupt at byte %u: the starts and ends of nodes do not match",
				byte);
		if (depth > TREE_MAX_DEPTH)
			return REFUSE(error, "at byte %u nodes nest deeper than the limit of %d",
				      byte, TREE_MAX_DEPTH);
	}
	length = fdt_check_full(blob, fdt_totalsize(blob));
	return !length || REFUSE(error, "corrupt: %s", fdt_strerror(length));
}

/* We would check only the first tree of such a file, or none, and yet speak for all of it. */
static bool holds_one_tree(const char *blob, size_t size, struct text *error)
{
	const char *rest = blob + fdt_totalsize(blob);
	const char *next = memmem(rest, blob + size - rest, blob, sizeof(fdt32_t));
	int images = fdt_path_offset(blob, "/images");
	int image = images < 0 ? images : fdt_first_subnode(blob, images);

	if (next)
		return REFUSE(error,
			      "another blob starts at byte %td; give each as a file of its own",
			      next - blob);
	if (image >= 0 &&
	    (fdt_getprop(blob, image, "data", NULL) || fdt_getprop(blob, image, "data-size", NULL)))
		return REFUSE(error, "it is a FIT image; take its device trees out with dumpimage");
	return true;
}

static struct reference read_cell(const void *blob, int offset, const char *property)
{
	int length;
	const fdt32_t *cell = fdt_getprop(blob, offset, property, &length);

	return (struct reference){
		.present = cell,
		.phandle = cell && length >= (int)sizeof(*cell) ? fdt32_ld(cell) : 0,
	};
}

static bool status_is_okay(const void *blob, int offset)
{
	int length;
	const char *status = fdt_getprop(blob, offset, "status", &length);

	/* As in the kernel, only the first string counts. */
	return !status ||
	       (memchr(status, '\0', length) && (!strcmp(status, "okay") || !strcmp(status, "ok")));
}

static void read_node(struct node *node, const void *blob, int offset)
{
	int length;
	const char *compatibles = fdt_getprop(blob, offset, "compatible", &length);
	const char *last_nul = compatibles ? memrchr(compatibles, '\0', length) : NULL;

	node->name = fdt_get_name(blob, offset, NULL) ?: "";
	if (last_nul) {
		node->compatibles = compatibles;
		node->compatibles_end = last_nul + 1;
	}
	if (!status_is_okay(blob, offset))
		node->disabled_by = node;
	else if (node->parent)
		node->disabled_by = node->parent->disabled_by;
	node->phandle = fdt_get_phandle(blob, offset);
	node->reg = read_cell(blob, offset, "reg").phandle;
	node->slave_mode = read_cell(blob, offset, "slave-mode").present;
	node->remote_endpoint = read_cell(blob, offset, "remote-endpoint");
	node->filter_source = read_cell(blob, offset, "filter-source");
	node->gpu = read_cell(blob, offset, "gpu");
}

static void read_nodes(struct device_tree *tree)
{
	struct node *latest[TREE_MAX_DEPTH] = {}; /* at each depth */
	int depth = 0;

	for (int offset = 0; offset >= 0 && depth >= 0;
	     offset = fdt_next_node(tree->blob, offset, &depth)) {
		struct node *node = &tree->nodes[tree->count++];
		struct node *parent = depth ? latest[depth - 1] : NULL;

		if (parent && parent->children && latest[depth])
			latest[depth]->next = node;
		else if (parent)
			parent->children = node;
		latest[depth] = node;
		node->parent = parent;
		read_node(node, tree->blob, offset);
	}
}

static bool unflatten(struct device_tree *tree, const void *bytes, size_t size, struct text *error)
{
	int nodes = 0;

	tree->blob = malloc(size);
	if (!tree->blob)
		return REFUSE(error, "out of memory");
	memcpy(tree->blob, bytes, size);
	if (!header_is_sound(tree->blob, size, error) ||
	    !structure_is_sound(tree->blob, &nodes, error) ||
	    !holds_one_tree(tree->blob, size, error))
		return false;
	tree->nodes = calloc(nodes, sizeof(*tree->nodes));
	if (!tree->nodes)
		return REFUSE(error, "out of memory");
	read_nodes(tree);
	tree_resolve(tree);
	find_components(tree);
	return true;
}

bool dtb_parse(struct device_tree *tree, const void *bytes, size_t size, struct text *error)
{
	*tree = (struct device_tree){};
	if (!size)
		return REFUSE(error, "it is empty");
	if (unflatten(tree, bytes, size, error))
		return true;
	tree_free(tree);
	return false;
}

#else

const char *const dtb_unsupported =
	"needs libfdt, and was built without it; install libfdt-dev, or libfdt-devel, and build again";

bool dtb_parse(struct device_tree *tree, const void *bytes, size_t size, struct text *error)
{
	(void)bytes;
	(void)size;
	*tree = (struct device_tree){};
	return REFUSE(error, "%s", dtb_unsupported);
}

#endif

bool dtb_read(struct device_tree *tree, const char *path, struct text *error)
{
	static char bytes[(MAX_FILE_MIB << 20) + 1];
	/* Opening a FIFO would otherwise wait for a writer that may never come. */
	int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
	ssize_t length = fd < 0 ? -1 : fcntl(fd, F_SETFL, 0);
	size_t size = 0;

	*tree = (struct device_tree){};
	while (length >= 0 && size < sizeof(bytes)) {
		length = read(fd, bytes + size, sizeof(bytes) - size);
		if (length <= 0)
			break;
		size += length;
	}
	if (length < 0)
		text_add(error, "cannot read it: %m");
	if (fd >= 0)
		close(fd);
	if (size == sizeof(bytes))
		return REFUSE(error, "it is larger than the limit of %d MiB", MAX_FILE_MIB);
	return length >= 0 && dtb_parse(tree, bytes, size, error);
}
