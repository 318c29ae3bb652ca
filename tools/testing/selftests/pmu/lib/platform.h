/* SPDX-License-Identifier: GPL-2.0-only */
/* The machine that we run on: its PMUs, and what this process may ask of them. */
#ifndef PMU_LIB_PLATFORM_H
#define PMU_LIB_PLATFORM_H

#include "model/pmu.h"

#define EVENT_SOURCES "/sys/bus/event_source/devices"

struct platform {
	/* The PMUs that can be tested here, such as "power9 power9-dd2.2"; the family is first. */
	char pmus[128];
	/* What is here instead, or as well, for the reason of a skip. */
	char description[192];
	/* The core PMU's description, if it has one. */
	const struct pmu *model;
	/* The driver ignores a stopped leader as it validates, unless an exec would start it. */
	bool leader_needs_enable_on_exec;
};

const struct platform *platform(void);

/* Each leaves the platform alone on another architecture. */
void power_detect(struct platform *platform);
void x86_detect(struct platform *platform);
void arm64_detect(struct platform *platform);

/* The PMUs that there are tests for, with spaces between them. */
extern const char power_pmus[], x86_pmus[], arm64_pmus[];
const char *known_pmus(void);

/* The first of @wanted that is in @present, or NULL. Valid until the next call. */
const char *first_pmu_in(const char *wanted, const char *present);

struct privilege {
	/* Each is NULL, or why this process cannot do that. */
	const char *no_events;
	const char *no_kernel;
	const char *no_cpu_wide;
	int cpu; /* the one that CPU-wide groups use */
};

const struct privilege *privilege(void);

/* NULL, or why this process is not allowed to open the group. */
const char *group_denied(const struct group *group);

/* Binds this process to one CPU, however high its number. False, with errno, if it may not. */
bool stay_on_cpu(int cpu);

/* Reads the first line of a small file, without its newline. */
bool read_line(const char *path, char *line, size_t size);

#endif
