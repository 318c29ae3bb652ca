// SPDX-License-Identifier: GPL-2.0-only
#include <stdlib.h>
#include <string.h>

#include "lib/base/settings.h"
#include "model/notation.h"
#include "pmu-review/runs/gcov_files.h"
#include "pmu-review/runs/recording.h"
#include "pmu-review/runs/run_log.h"
#include "pmu-run/guest/protocol.h"
#include "pmu-run/plan/programs.h"
#include "pmu-run/report/observer.h"
#include "pmu-run/report/rerun.h"
#include "pmu-run/report/results.h"
#include "pmu-run/report/stream.h"
#include "tools/lib/memory.h"
#include "tools/lib/progress.h"
#include "tools/lib/scratch.h"

/* A broken kernel may report the same thing without end. The first reports are those that tell. */
#define MAX_REPORTS 200
#define MAX_REPORT_LINES 100

#define NO_REPORT (-1)

/* What we keep of one guest while it runs. */
struct guest_log {
	char *gcov_dir; /* NULL until gcov data has come */
	char *recording_path; /* NULL unless its lines are to be kept */
	FILE *recording;
	int report; /* the index in the log of the kernel's report that is coming in, or NO_REPORT */
};

/* Replays the recording of a base's guest if there is one, and otherwise starts to make one. */
static bool start_guest(struct stream *stream, const struct strings *environment)
{
	struct guest_log *guest = allocated(calloc(1, sizeof(*guest)));

	stream->observed = guest;
	guest->report = NO_REPORT;
	if (!log_of(stream->run)->is_trial)
		guest->recording_path = recording_path(stream, environment);
	if (!guest->recording_path)
		return false;
	if (log_of(stream->run)->is_old && recording_play(stream, guest->recording_path))
		return true;
	guest->recording = scratch_file();
	return false;
}

static void end_guest(struct stream *stream)
{
	struct guest_log *guest = stream->observed;

	/* A guest that died may have sent only a part of a file. */
	if (stream->done && guest->gcov_dir)
		strings_add(&log_of(stream->run)->gcov_dirs, guest->gcov_dir);
	if (guest->recording && stream->done && !stream->failed)
		recording_keep(guest->recording, guest->recording_path);
	if (guest->recording)
		fclose(guest->recording);
	free(guest->recording_path);
	free(guest->gcov_dir);
	free(guest);
}

static void log_verdict(struct run_log *log, const char *line)
{
	struct logged_verdict entry;

	if (!logged_verdict_parse(&entry, line))
		return;
	entry.group = allocated(strdup(entry.group));
	*APPEND(log->verdicts, log->nr_verdicts) = entry;
}

static void log_programming(struct run_log *log, const char *line)
{
	struct programming programming;

	if (!programming_parse(&programming, line))
		return;
	programming.group = allocated(strdup(programming.group));
	*APPEND(log->programmed, log->nr_programmed) = programming;
}

/* Returns the part of a rerun: @command that follows what selects the run's machine and kernel. */
static char *rerun_options(const struct run *run, const char *command)
{
	char *start = rerun_machine_command(run);
	const char *options = after_prefix(command ?: "", start) ?: "";

	free(start);
	return format_string("%.*s", (int)strcspn(options, "\n"), options);
}

/* Returns the index of a new report in the log, or NO_REPORT if it is not to be kept. */
static int start_report(const struct stream *stream, const char *headline)
{
	struct run_log *log = log_of(stream->run);
	struct kernel_report *report;

	for (int i = 0; i < log->nr_reports; i++)
		if (!strcmp(log->reports[i].lines.items[0], headline))
			return NO_REPORT;
	if (log->nr_reports == MAX_REPORTS)
		return NO_REPORT;
	report = APPEND(log->reports, log->nr_reports);
	strings_add(&report->lines, headline);
	if (stream_in_program(stream))
		report->program = format_string("%s", stream->program.name);
	report->rerun = rerun_options(stream->run, report->program ? stream->program.rerun : NULL);
	return log->nr_reports - 1;
}

static void log_kernel_line(const struct stream *stream, const char *line)
{
	const char *headline = after_prefix(line, SUITE_BUG);
	const char *more = after_prefix(line, SUITE_LOG) ?: after_prefix(line, SUITE_NOTABLE);
	struct guest_log *guest = stream->observed;

	if (headline) {
		guest->report = start_report(stream, headline);
	} else if (after_prefix(line, SUITE_PROGRAM)) {
		guest->report = NO_REPORT;
	} else if (more && guest->report != NO_REPORT) {
		struct strings *lines = &log_of(stream->run)->reports[guest->report].lines;

		if (lines->count < MAX_REPORT_LINES)
			strings_add(lines, more);
	}
}

/* What follows a semicolon describes the machine, whose release may rightly differ. */
static void log_unchecked(struct run_log *log, const char *note)
{
	strings_add_once(&log->unchecked,
			 text_add(TEXT(512), "%.*s", (int)strcspn(note, ";"), note));
}

static void log_line(struct stream *stream, const char *line)
{
	const char *verdict = after_prefix(line, SUITE_OUTPUT "# " VERDICT_LINE);
	const char *programmed = after_prefix(line, SUITE_OUTPUT "# " PROGRAMMED_LINE);
	const char *unchecked = after_prefix(line, SUITE_OUTPUT "# " UNCHECKED_LINE);
	const char *counts = after_prefix(line, SUITE_GCOV);
	struct guest_log *guest = stream->observed;

	if (guest->recording)
		fprintf(guest->recording, "%s\n", line);
	if (verdict && program_asks_fixed_groups(stream->program.name))
		log_verdict(log_of(stream->run), verdict);
	else if (programmed)
		log_programming(log_of(stream->run), programmed);
	else if (unchecked)
		log_unchecked(log_of(stream->run), unchecked);
	else if (counts)
		gcov_files_receive(&guest->gcov_dir, counts);
	else if (stream->run->options->review)
		log_kernel_line(stream, line);
}

static bool repeats_last_case(const struct run_log *log, const char *name)
{
	return log->nr_cases && !strcmp(log->cases[log->nr_cases - 1].name, name);
}

static struct logged_case copy_case(const struct run *run, const struct program *program,
				    const struct test_case *test, const char *name)
{
	return (struct logged_case){
		.name = allocated(strdup(name)),
		.reason = allocated(strdup(test->reason)),
		.diagnostics = allocated(
			strdup(test->result == RESULT_FAIL ? test->diagnostics : "")),
		.rerun = rerun_options(run, program->rerun),
		.result = test->result,
	};
}

static void log_case(struct run *run, const struct program *program, const struct test_case *test)
{
	/* A program that skips as a whole on one board may well run on another. */
	bool is_of_board = run->boards.count > 1 && !strcmp(test->name, program->name);
	const char *name = text_add(TEXT(512), "%s: %s", program->name,
				    is_of_board ? program->title : test->name);
	struct run_log *log = log_of(run);

	if (results_is_unexpected(run, test))
		strings_add_once(&log->unexpected, test->reason);
	if (test->of_program) {
		if (test->result == RESULT_FAIL)
			*APPEND(log->failures, log->nr_failures) = copy_case(run, program, test,
									     test->name);
		return;
	}
	if ((test->result != RESULT_PASS || log->has_passes) && !repeats_last_case(log, name))
		*APPEND(log->cases, log->nr_cases) = copy_case(run, program, test, name);
}

static void show_notes(struct run *run, const struct program *program)
{
	for (int i = 0; i < program->notes.count; i++) {
		progress_clear();
		printf("During %s, on the %s side: %s\n", program->name,
		       log_of(run)->is_old ? "old" : "new", program->notes.items[i]);
	}
}

void run_log_attach(struct run *run, bool is_old)
{
	static const struct observer logger = {
		.guest_start = start_guest,
		.line = log_line,
		.test_case = log_case,
		.program_end = show_notes,
		.guest_end = end_guest,
	};
	struct run_log *log = allocated(calloc(1, sizeof(*log)));

	log->is_old = is_old;
	/* The cases of --groups all have their program's name, and there may be millions. */
	log->has_passes = machine_firmware(run->machine) && !asking_user_groups(run->options);
	run->observer = &logger;
	run->observed = log;
	if (is_old)
		run->side_name = "the base";
}

enum result run_log_result(const struct run_log *log, const char *name)
{
	int length = (int)strcspn(name, ":");
	/* A program that skips as a whole is logged as one case, of this name. */
	const char *whole = text_add(TEXT(512), "%.*s: %.*s", length, name, length, name);
	bool is_whole = after_prefix(name, whole);
	enum result result = log->has_passes && !is_whole ? RESULT_SKIP : RESULT_PASS;

	for (int i = 0; i < log->nr_cases; i++) {
		if (!strcmp(log->cases[i].name, name))
			return log->cases[i].result;
		if (log->cases[i].result == RESULT_SKIP && !strcmp(log->cases[i].name, whole))
			result = RESULT_SKIP;
	}
	return result;
}

int logged_verdict_order(const struct logged_verdict *a, const struct logged_verdict *b)
{
	return strcmp(a->group, b->group) ?: a->cpu_wide - b->cpu_wide;
}

static int full_order(const void *first, const void *second)
{
	const struct logged_verdict *a = first, *b = second;
	int order = logged_verdict_order(a, b);

	if (!order)
		order = a->verdict.opened - b->verdict.opened;
	if (!order)
		order = a->verdict.error - b->verdict.error;
	return order;
}

void run_log_sort_verdicts(struct run_log *log)
{
	size_t kept = 0;

	if (log->nr_verdicts)
		qsort(log->verdicts, log->nr_verdicts, sizeof(*log->verdicts), full_order);
	for (size_t i = 0; i < log->nr_verdicts; i++) {
		if (kept && !full_order(&log->verdicts[kept - 1], &log->verdicts[i]))
			free((char *)log->verdicts[i].group);
		else
			log->verdicts[kept++] = log->verdicts[i];
	}
	log->nr_verdicts = kept;
}

static int group_order(const void *first, const void *second)
{
	return logged_verdict_order(first, second);
}

const struct logged_verdict *run_log_verdict(const struct run_log *log, const struct group *group)
{
	const struct logged_verdict wanted = { group_text(group), group->cpu_wide, {} };

	if (!log->nr_verdicts)
		return NULL;
	return bsearch(&wanted, log->verdicts, log->nr_verdicts, sizeof(wanted), group_order);
}
