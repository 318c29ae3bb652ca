// SPDX-License-Identifier: GPL-2.0-only
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "pmu-run/environment.h"
#include "pmu-run/guest/gcov.h"
#include "pmu-run/guest/group_records.h"
#include "pmu-run/guest/layout.h"
#include "pmu-run/guest/lockdep.h"
#include "pmu-run/guest/suite.h"
#include "pmu-run/plan/programs.h"
#include "pmu-run/plan/user_groups.h"
#include "pmu-run/vm/qemu.h"
#include "tools/lib/memory.h"

/* Leaves the variable out if @value is NULL. */
static void set_text(struct strings *environment, const char *name, const char *value)
{
	char *entry;

	if (!value)
		return;
	entry = format_string("%s=%s", name, value);
	strings_add(environment, entry);
	free(entry);
}

static void set_number(struct strings *environment, const char *name, u64 value)
{
	set_text(environment, name, text_add(TEXT(32), "%llu", value));
}

/*
 * Natively, the programs read our own files. They inherit that of the records, which has no name.
 */
static void describe_native(struct strings *environment, const struct run *run)
{
	if (run->group_records)
		set_text(environment, ENV_GROUPS,
			 text_add(TEXT(64), "/proc/self/fd/%d", fileno(run->group_records)));
	set_text(environment, ENV_EVENT_TABLE, run->table);
}

/* Returns the first of the programs that is a sweep, or "". The sweeps run last. */
static const char *first_sweep(const struct strings *programs)
{
	for (int i = 0; i < programs->count; i++)
		if (program_is_sweep(programs->items[i]))
			return programs->items[i];
	return "";
}

static bool must_hold_output(const struct stream *stream)
{
	/* A message that the program makes the kernel print could land inside one of our lines. */
	if (!strcmp(stream->run->machine->arch->channel, CHANNEL_CONSOLE))
		return true;
	/* There any warning is a panic. With no case sent, each known crash ends alike. */
	return stream->board && stream->crash;
}

/* A guest reads the copies that vm/initramfs.c has packed, and must be told about its machine. */
static void describe_guest(struct strings *environment, const struct stream *stream)
{
	const struct run *run = stream->run;
	const struct options *options = run->options;
	const struct arch *arch = run->machine->arch;

	if (run->table)
		set_text(environment, ENV_EVENT_TABLE,
			 text_add(TEXT(PATH_MAX), "/%s", basename(run->table)));
	set_text(environment, ENV_CHANNEL, arch->channel);
	set_text(environment, ENV_GROUPS, GUEST_GROUPS);
	set_number(environment, ENV_GUEST, true);
	set_number(environment, ENV_QEMU_VERSION, qemu_version(arch));
	set_number(environment, ENV_CPUS, options->cpus ?: (u64)run->machine->cpus);
	set_text(environment, ENV_DEVICES, run->machine->devices);
	set_text(environment, ENV_LINUX_RELEASE, getenv(ENV_LINUX_RELEASE));
	set_text(environment, ENV_APPEND, options->append);
	set_text(environment, ENV_COMMAND, options->exec);
	if (must_hold_output(stream))
		set_number(environment, ENV_HOLD_OUTPUT, true);
	if (run->sends_coverage)
		set_number(environment, ENV_GCOV, true);
}

void environment_fill(struct strings *environment, const struct stream *stream, u64 timeout)
{
	const struct settings *settings = &stream->settings;
	const struct run *run = stream->run;
	const struct options *options = run->options;

	set_number(environment, ENV_SEED, settings->seed);
	set_number(environment, ENV_SWEEP, settings->sweep);
	set_number(environment, ENV_EXHAUSTIVE, settings->exhaustive);
	set_number(environment, ENV_SHARD, settings->shard);
	set_number(environment, ENV_SHARDS, settings->shards);
	set_number(environment, ENV_LOG_VERDICTS, settings->log_verdicts);
	set_number(environment, ENV_TIMEOUT, timeout);
	set_number(environment, ENV_MAY_CRASH, stream->crash != NULL);
	set_number(environment, ENV_GROUPS_TO_RUN, run->nr_groups_to_run);
	if (run->group_records)
		set_text(environment, ENV_GROUP_DEVICES, user_groups_devices(TEXT(64 * 1024)));
	set_text(environment, ENV_PMU_DEVICE, options->pmu_device);
	set_text(environment, ENV_SKIP_DEVICES, options->skip_devices);
	set_text(environment, ENV_RERUN, settings->rerun);
	/* In a review, --group shows only what differs from the base. */
	set_number(environment, ENV_CAN_RERUN_GROUP, !options->review);
	if (options->review)
		set_text(environment, ENV_LOCKDEP_UNTIL, first_sweep(&stream->programs));
	if (options->as_pmu) {
		set_text(environment, ENV_AS_PMU, options->as_pmu->name);
	} else if (run->observer) {
		/* Two kernels can be compared on an unknown PMU, given some groups to open. */
		set_text(environment, ENV_AS_PMU_IF_UNKNOWN, run->machine->pmu->name);
	}
	if (run->machine->arch)
		describe_guest(environment, stream);
	else
		describe_native(environment, run);
}
