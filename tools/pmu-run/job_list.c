// SPDX-License-Identifier: GPL-2.0-only
#include <sched.h>
#include <stdlib.h>
#include <sys/param.h>

#include "lib/base/settings.h"
#include "model/crashes.h"
#include "pmu-run/board_choice.h"
#include "pmu-run/job_list.h"
#include "pmu-run/options/options.h"
#include "pmu-run/plan/programs.h"
#include "pmu-run/report/rerun.h"
#include "tools/lib/memory.h"

/* Without --jobs, a run has one guest for this many programs. For fewer, a boot does not pay. */
#define PROGRAMS_PER_GUEST 8
#define MAX_GUESTS_PER_RUN 16

/* With --exhaustive, the timeout allows for this many more groups. */
#define EXHAUSTIVE_GROUPS 1200000

/* A group of the sweeps has about this many members. */
#define TYPICAL_MEMBERS 3

/* This is about 30 years in seconds, for a person at the keyboard. */
#define NO_TIMEOUT 1000000000

static double timeout_of(const struct run *run)
{
	const struct options *options = run->options;
	/* The user's groups may be far larger than a sweep's, so their members count too. */
	u64 groups = options->sweep + run->nr_groups + run->nr_members / TYPICAL_MEMBERS;

	if (options->timeout)
		return (double)options->timeout;
	if (options->shell || options->gdb)
		return NO_TIMEOUT;
	if (options->exhaustive)
		groups += EXHAUSTIVE_GROUPS;
	return (double)default_timeout(groups);
}

static bool needs_own_guest(const struct run *run, const char *program)
{
	/* Natively such a program skips, and gdb can follow only one guest. */
	return crash_of_program(program) && run->machine->arch && !run->options->gdb;
}

/*
 * Gives guest @index its share of the run's programs. Usually that is every @guests-th one. If the
 * guests split the sweeps, each has all the sweeps, and the first has the other programs too.
 */
static void assign_programs(struct stream *stream, int index, int guests)
{
	const struct strings *programs = &stream->run->programs;
	int next_guest = 0;

	stream->first_position = index;
	stream->position_step = stream->splits_sweeps ? 1 : guests;
	for (int i = 0; i < programs->count; i++) {
		const char *name = programs->items[i];

		if (needs_own_guest(stream->run, name))
			continue;
		/* Only the first shard runs the programs that cannot be split. */
		if (stream->settings.shard && !program_is_sweep(name))
			continue;
		if (stream->splits_sweeps || next_guest == index)
			strings_add(&stream->programs, name);
		next_guest = (next_guest + 1) % guests;
	}
}

static struct settings settings_for(const struct run *run, int part, int nr_parts)
{
	const struct options *options = run->options;

	return (struct settings){
		.seed = options->seed,
		.sweep = options->sweep,
		/* The parts subdivide the user's shard, so --jobs never changes its groups. */
		.shard = options->shard + part * options->shards,
		.shards = options->shards * nr_parts,
		.exhaustive = options->exhaustive,
		.log_verdicts = run->observer || options->verdicts,
		.rerun = rerun_machine_command(run),
	};
}

static struct job *new_job(struct run *run)
{
	struct job *job = allocated(calloc(1, sizeof(*job)));
	struct stream *stream = &job->stream;

	job->timeout = timeout_of(run);
	job->memory = -1;
	console_init(&job->console, stream);
	stream->run = run;
	stream->diagnostics = (struct text){ stream->diagnostics_buffer, MAX_DIAGNOSTICS, 0 };
	return job;
}

/*
 * Creates job number @index, from 0, of the @guests that share a run. With @split_sweeps each of
 * them runs a part of every sweep; otherwise each program runs whole, in one guest.
 */
static struct job *shared_job(struct run *run, int index, int guests, bool split_sweeps)
{
	struct job *job = new_job(run);
	struct stream *stream = &job->stream;

	stream->splits_sweeps = split_sweeps && guests > 1;
	if (stream->splits_sweeps)
		stream->settings = settings_for(run, index, guests);
	else
		stream->settings = settings_for(run, 0, 1);
	assign_programs(stream, index, guests);
	if (guests > 1)
		snprintf(stream->guest_label, sizeof(stream->guest_label), " [%d/%d]", index + 1,
			 guests);
	return job;
}

/* Creates the job of a program that needs its own guest. @nr_before programs are shown before it. */
static struct job *crash_job(struct run *run, const char *program, int nr_before)
{
	struct job *job = new_job(run);
	struct stream *stream = &job->stream;

	stream->settings = settings_for(run, 0, 1);
	stream->first_position = nr_before;
	stream->crash = crash_of_program(program);
	strings_add(&stream->programs, program);
	snprintf(stream->guest_label, sizeof(stream->guest_label), " [%s]", program);
	return job;
}

/* Creates a job on a board, of the programs that meet a known @crash there, or else of the others. */
static struct job *board_job(struct run *run, const struct board *board, bool crash, int nr_before)
{
	struct job *job = new_job(run);
	struct stream *stream = &job->stream;

	stream->settings = settings_for(run, 0, 1);
	stream->first_position = nr_before;
	stream->position_step = 1;
	stream->board = board;
	if (run->boards.count > 1)
		snprintf(stream->guest_label, sizeof(stream->guest_label), " [%s]", board->name);
	for (int i = 0; i < run->programs.count; i++) {
		const char *program = run->programs.items[i];
		const struct crash *known = board_crash(board, program);

		/* gdb can follow only one guest. */
		if (run->options->gdb)
			known = NULL;
		if (crash != (known != NULL))
			continue;
		stream->crash = known;
		strings_add(&stream->programs, program);
	}
	return job;
}

int host_cores(void)
{
	cpu_set_t cores;

	if (sched_getaffinity(0, sizeof(cores), &cores))
		return MAX_JOBS;
	return MIN(CPU_COUNT(&cores), MAX_JOBS);
}

/* Returns how many guests share the run, which is one of @nr_runs that go side by side. */
static int guests_for(const struct run *run, int nr_runs)
{
	const struct options *options = run->options;
	int useful = MIN(run->programs.count / PROGRAMS_PER_GUEST, MAX_GUESTS_PER_RUN);
	int cores = host_cores();

	/* Native jobs would compete for the same PMU. */
	if (!run->machine->arch)
		return 1;
	if (options->jobs)
		return MAX((int)options->jobs / nr_runs, 1);
	/* Verdicts are written as they come, so only a single guest keeps them in order. */
	if (options->verdicts)
		return 1;
	if (options->gdb || !useful)
		return 1;
	return MIN(useful, cores);
}

/* Returns how many of the run's programs have a place in the order of its results so far. */
static int count_whole_programs(const struct job_list *jobs, const struct run *run)
{
	int count = 0;

	for (int i = 0; i < jobs->count; i++) {
		const struct stream *stream = &jobs->items[i]->stream;

		for (int j = 0; stream->run == run && j < stream->programs.count; j++)
			if (!stream->splits_sweeps || !program_is_sweep(stream->programs.items[j]))
				count++;
	}
	return count;
}

/* A job without programs is dropped. */
static void add_job(struct job_list *jobs, struct job *job)
{
	if (job->stream.programs.count)
		*APPEND(jobs->items, jobs->count) = job;
	else
		job_free(job);
}

static void create_own_guests(struct job_list *jobs, struct run *run)
{
	/* Only the first shard runs the programs that cannot be split. */
	if (run->options->shard)
		return;
	for (int i = 0; i < run->programs.count; i++) {
		const char *program = run->programs.items[i];

		if (needs_own_guest(run, program))
			add_job(jobs, crash_job(run, program, count_whole_programs(jobs, run)));
	}
}

static void create_board_jobs(struct job_list *jobs, struct run *run)
{
	/* Nothing on a board is split, so the first shard has it all. */
	if (run->options->shard)
		return;
	run_choose_boards(run);
	for (int i = 0; i < run->boards.count; i++) {
		const struct board *board = &run->boards.items[i];

		add_job(jobs, board_job(run, board, false, count_whole_programs(jobs, run)));
		add_job(jobs, board_job(run, board, true, count_whole_programs(jobs, run)));
	}
}

void job_list_fill(struct job_list *jobs, struct run *runs, int count)
{
	for (struct run *run = runs; run < runs + count; run++) {
		bool split_sweeps = run->options->jobs > 0;
		int guests = guests_for(run, count);

		if (machine_firmware(run->machine)) {
			create_board_jobs(jobs, run);
			continue;
		}
		for (int index = 0; index < guests; index++)
			add_job(jobs, shared_job(run, index, guests, split_sweeps));
		create_own_guests(jobs, run);
	}
}
