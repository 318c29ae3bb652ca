// SPDX-License-Identifier: GPL-2.0-only
#include <stdlib.h>
#include <string.h>

#include "lib/settings.h"
#include "runner/options.h"
#include "runner/results.h"
#include "runner/stream.h"
#include "runner/suite.h"
#include "runner/user_groups.h"
#include "runner/verdict_log.h"

#define SET(array, string) snprintf(array, sizeof(array), "%s", string)

void stream_start(struct stream *stream, struct run *run, const char *part, FILE *console)
{
	stream->run = run;
	stream->part = part;
	stream->console = console;
	stream->last_progress = seconds_now();
	stream->diagnostics = (struct text){ stream->diagnostics_buffer, MAX_DIAGNOSTICS, 0 };
}

static void start_program(struct stream *stream, const char *name)
{
	struct program *program = &stream->program;
	bool several = options.nr_machines > 1;

	*program = (struct program){ .started = seconds_now() };
	SET(program->name, name);
	snprintf(program->title, sizeof(program->title), "%s%s%s%s",
		 several ? stream->run->machine->name : "", several ? ": " : "", name,
		 stream->part);
	ktap_start(&stream->ktap);
	stream->last_case[0] = '\0';
	stream->trouble[0] = '\0';
	text_clear(&stream->diagnostics);
	results_program_start(stream->run, program);
}

static void add_case(struct stream *stream, struct test_case *test)
{
	if (!*test->name)
		test->name = stream->program.name;
	test->diagnostics = stream->diagnostics.string;
	results_case(stream->run, &stream->program, test);
	SET(stream->last_case, test->name);
	text_clear(&stream->diagnostics);
}

static void add_diagnostic(struct stream *stream, const char *source, const char *line)
{
	line += *line == '#' ? 1 + (line[1] == ' ') : 0;
	/* Whole lines only, so that a flood cannot leave one open. */
	if (stream->diagnostics.length + strlen(source) + strlen(line) + 4 < MAX_DIAGNOSTICS)
		text_add(&stream->diagnostics, "# %s%s\n", source, line);
}

static void end_program(struct stream *stream, const char *fault)
{
	if (fault) {
		struct test_case failure = { .result = RESULT_FAIL, .reason = "" };

		if (stream->last_case[0] && stream->ktap.seen < stream->ktap.plan)
			add_diagnostic(stream, "last result seen: ", stream->last_case);
		failure.name = text_add(TEXT(512), "%s: %s", stream->program.name, fault);
		add_case(stream, &failure);
		stream->run->incomplete = true;
	}
	results_program_end(stream->run, &stream->program);
	stream->program.name[0] = '\0';
}

static void program_exited(struct stream *stream, int status)
{
	struct text *fault = TEXT(256);

	if (stream->trouble[0])
		end_program(stream, stream->trouble);
	else
		end_program(stream,
			    ktap_fault(&stream->ktap, status, fault) ? fault->string : NULL);
}

static void program_output(struct stream *stream, char *line)
{
	const char *verdict = after_prefix(line, "# " VERDICT_LINE);
	const char *pmu = after_prefix(line, "# " PMU_LINE);
	const char *groups = after_prefix(line, "# " GROUPS_LINE);
	struct test_case test;

	if (verdict) {
		verdict_log_line(stream->run->log, verdict);
	} else if (pmu) {
		SET(stream->program.pmu, pmu);
	} else if (user_groups_answer(stream->run, line, &stream->ktap, &test,
				      &stream->diagnostics) ||
		   ktap_read(&stream->ktap, line, &test)) {
		add_case(stream, &test);
	} else if (!ktap_is_framing(line)) {
		stream->program.groups += groups ? strtoull(groups, NULL, 10) : 0;
		add_diagnostic(stream, "", line);
	}
}

/* Takes the text after @prefix into *@rest, if the line starts with that. */
static bool is(const char *line, const char *prefix, const char **rest)
{
	*rest = after_prefix(line, prefix);
	return *rest;
}

static void machine_line(struct stream *stream, const char *line)
{
	struct run *run = stream->run;
	const char *rest;

	if (is(line, SUITE_KERNEL, &rest)) {
		SET(run->release, rest);
	} else if (is(line, SUITE_PMUS, &rest)) {
		SET(run->pmus, rest);
	} else if (is(line, SUITE_MODEL, &rest)) {
		run->model = pmu_find(rest);
	} else if (is(line, SUITE_READY, &rest)) {
		bool first_job = !run->description[0];

		SET(run->description, rest);
		stream->ready = true;
		if (first_job)
			results_machine_ready(run);
	} else if (is(line, SUITE_PROGRAM, &rest)) {
		start_program(stream, rest);
	} else if (is(line, SUITE_LOG, &rest)) {
		fprintf(stream->console, "%s\n", rest);
	} else if (!strcmp(line, SUITE_DONE)) {
		stream->done = true;
	}
}

void stream_line(void *context, char *line)
{
	struct stream *stream = context;
	const char *rest;

	if (!stream->program.name[0]) {
		machine_line(stream, line);
		stream->last_progress = seconds_now();
	} else if (is(line, SUITE_TROUBLE, &rest)) {
		if (!stream->trouble[0])
			SET(stream->trouble, rest);
	} else if (is(line, SUITE_EXIT, &rest)) {
		program_exited(stream, (int)strtol(rest, NULL, 10));
		stream->last_progress = seconds_now();
	} else if (is(line, SUITE_LOG, &rest)) {
		fprintf(stream->console, "%s\n", rest);
		add_diagnostic(stream, "kernel: ", rest);
	} else {
		program_output(stream, line + !!after_prefix(line, SUITE_OUTPUT));
	}
}

void stream_broken(struct stream *stream, const char *why, const char *evidence)
{
	char *lines = format_string("%s", evidence), *rest = lines;

	if (!stream->program.name[0])
		start_program(stream, stream->ready ? "between programs" : "boot");
	for (char *line = strsep(&rest, "\n"); line; line = strsep(&rest, "\n"))
		if (*line)
			add_diagnostic(stream, "console: ", line);
	end_program(stream, why);
	free(lines);
}

void stream_abandon(struct stream *stream)
{
	if (stream->program.name[0])
		end_program(stream, NULL);
}
