/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A record describes a system PMU whose registers are plain RAM: what the firmware says of it, what
 * some registers hold at boot, and what it can count. devices/records/README.md has the format.
 */
#ifndef PMU_RUN_BOARDS_RECORD_H
#define PMU_RUN_BOARDS_RECORD_H

#include "pmu-run/guest/described_pmus.h"
#include "pmu-run/machines/machines.h"
#include "tools/lib/strings.h"

#define RECORD_SUFFIX ".record"

/* QEMU's virt board has its RAM here. The kernel does not map its own RAM as a device's. */
#define RAM_START 0x40000000ULL
#define WINDOWS_START 0x80000000ULL
#define WINDOWS_END 0xa0000000ULL

/* QEMU's own devices leave these interrupts free. A device tree numbers them from FIRST_SPI. */
#define FIRST_SPI 32
#define FIRST_FREE_INTERRUPT 144
#define NR_INTERRUPTS 288

/* A range of physical addresses that holds registers. */
struct window {
	u64 address, size;
};

/* A node of the device tree, or a device of the ACPI table. */
struct node {
	const char *id; /* a compatible string, or a _HID */
	struct window *windows;
	int nr_windows;
	int first_interrupt, nr_interrupts;

	struct property {
		const char *name;
		struct strings values;
	} * properties;
	int nr_properties;
};

struct record {
	const char *name;
	int serial; /* no two records have the same */
	struct strings words; /* all that it says, to tell it from an earlier version */
	struct strings sources; /* patterns of its driver's files */
	const char *mark; /* a kernel that has the driver has this text in it */
	bool is_alone; /* it must not share a guest */
	enum firmware firmware;

	struct node *nodes; /* those after the first are its children */
	int nr_nodes;
	struct preset *presets;
	int nr_presets;

	/* For a PCI device: the first node is its host bridge, which has this domain and these addresses. */
	int pci_domain;
	struct window pci_space;

	struct described_pmu pmu;
};

/* Takes @size bytes of the RAM that the kernel does not know of. Returns false if none are left. */
bool window_allocate(struct window *window, u64 size);

/* Takes @count interrupts, and returns the first; or 0 if there are not as many left. */
int interrupts_allocate(int count);

/* Returns whether @text has the form of a _HID. */
bool is_acpi_id(const char *text);

void record_add_preset(struct record *record, u64 address, u32 value);

/* Reads a record from a file, or from @text. Each dies on a mistake, and names its line. */
struct record *record_read(const char *path);
struct record *record_from_text(const char *name, const char *text);

#endif
