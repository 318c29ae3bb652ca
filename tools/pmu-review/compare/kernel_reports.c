// SPDX-License-Identifier: GPL-2.0-only
#include <ctype.h>
#include <limits.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>

#include "pmu-review/compare/kernel_reports.h"
#include "pmu-review/summary/findings.h"
#include "pmu-run/guest/layout.h"
#include "pmu-run/plan/programs.h"
#include "pmu-run/report/diagnostics.h"
#include "pmu-run/report/oops.h"
#include "tools/lib/exit.h"
#include "tools/lib/files.h"

/* This matches a place in the source. The directory in which we build may come before it. */
#define PLACE_PATTERN "(/[^ ]*/source/)?([A-Za-z0-9_./-]+\\.[chS]):([1-9][0-9]*)"

enum {
	MATCH_BUILD_DIR = 1,
	MATCH_FILE,
	MATCH_LINE,
	NR_MATCHES
};

/* One bug tends to set off many checks, of which the first tell the most. */
#define MAX_REPORTS_LISTED 3
#define TRACE_LINES_QUOTED 2

#define MAX_HEADLINE 512

static bool find_place(const char *headline, regmatch_t match[NR_MATCHES])
{
	static regex_t pattern;

	if (!pattern.re_nsub && regcomp(&pattern, PLACE_PATTERN, REG_EXTENDED))
		die("out of memory");
	return !regexec(&pattern, headline, NR_MATCHES, match, 0);
}

/* Appends the file that a headline names, and returns its line there; or 0 if it names none. */
static long take_place(struct text *file, const char *headline)
{
	regmatch_t match[NR_MATCHES];

	if (!find_place(headline, match))
		return 0;
	text_add(file, "%.*s", (int)(match[MATCH_FILE].rm_eo - match[MATCH_FILE].rm_so),
		 headline + match[MATCH_FILE].rm_so);
	return strtol(headline + match[MATCH_LINE].rm_so, NULL, 10);
}

/* Appends the first function of perf or of a driver that the report's stack has, if any. */
static void add_perf_caller(struct text *text, const struct kernel_report *report)
{
	bool in_stack = false;

	for (int i = 1; i < report->lines.count; i++) {
		const char *line = report->lines.items[i];
		const char *function = strrchr(line, ' ') ?: line;

		if (strcasestr(line, "Call Trace:"))
			in_stack = true;
		if (in_stack && matches_glob(WORDS("*perf*+0x*", "*pmu*+0x*"), function)) {
			text_add(text, "%.*s", (int)strcspn(function, "+."), function);
			return;
		}
	}
}

/*
 * Returns what two reports of one thing have in common, on either kernel. That is their place if
 * they name one. As a patch moves the lines of its files, there the code stands for the number.
 */
static const char *signature_of(struct text *text, const struct kernel_report *report,
				enum side side, const struct patch *patch)
{
	const char *headline = report->lines.items[0];
	long number = take_place(text, headline);
	const struct changed_file *changed;

	if (!number) {
		for (const char *c = headline; *c; c++)
			if (!isxdigit((u8)*c))
				text_add(text, "%c", *c);
		return text->string;
	}
	changed = patch_find(patch, text->string);
	if (changed && file_is_c(changed->name) && number < changed->sides[side].end) {
		const struct source_line *lines = changed->sides[side].lines;

		if (lines[number].function)
			text_add(text, " %s", lines[lines[number].function].code);
		text_add(text, " %s", lines[number].code);
	} else {
		text_add(text, " %ld", number);
	}
	/* The place of this one is in whatever function sleeps, which many callers share. */
	if (strstr(headline, "sleeping function"))
		add_perf_caller(text, report);
	return text_add(text, " %.*s", (int)strcspn(headline, ": "), headline);
}

static bool is_among(const char *signature, const struct kernel_report *reports, int count,
		     enum side side, const struct patch *patch)
{
	for (int i = 0; i < count; i++)
		if (!strcmp(signature, signature_of(TEXT(MAX_HEADLINE), &reports[i], side, patch)))
			return true;
	return false;
}

/* Returns a line of a file if the patch leaves it alone, or else "". The next call may overwrite it. */
static const char *unchanged_line(const char *name, long number, enum side side,
				  const struct run *run, const struct patch *patch)
{
	const struct changed_file *changed = patch_find(patch, name);
	const char *line = "";
	FILE *file;

	if (changed) {
		const struct c_file *source = &changed->sides[side];

		if (number < 1 || number >= source->end || source->lines[number].changed)
			return "";
		return source->lines[number].text;
	}
	file = fopen(text_add(TEXT(PATH_MAX), "%s/%s", run->options->kernel_tree, name), "re");
	if (!file)
		return "";
	while (number-- > 0 && line)
		line = next_line(file);
	fclose(file);
	return line ?: "";
}

/*
 * POWER takes a PMU interrupt as an NMI without telling lockdep that interrupts are off. If one comes
 * in the few instructions where lockdep has them on, an assertion fails that cannot be wrong in an
 * NMI. That comes and goes, so the base cannot be counted on to show it too.
 */
static bool is_false_alarm(const struct kernel_report *report, enum side side,
			   const struct run *run, const struct patch *patch)
{
	struct text *file = TEXT(PATH_MAX);
	long number = take_place(file, report->lines.items[0]);
	bool is_in_nmi = false;

	for (int i = 0; i < report->lines.count; i++)
		if (strstr(report->lines.items[i], "performance_monitor_exception_nmi"))
			is_in_nmi = true;
	if (!is_in_nmi || !number)
		return false;
	return matches_glob(WORDS("*lockdep_assert_irqs_disabled(*", "*for_each_sibling_event(*"),
			    unchanged_line(file->string, number, side, run, patch));
}

void kernel_reports_drop_false_alarms(const struct run *run, const struct patch *patch)
{
	struct run_log *log = log_of(run);
	int kept = 0;

	for (int i = 0; i < log->nr_reports; i++)
		if (!is_false_alarm(&log->reports[i], log->is_old ? OLD : NEW, run, patch))
			log->reports[kept++] = log->reports[i];
	if (kept < log->nr_reports)
		summary_add(
			SUMMARY_UNCHECKED, SUMMARY_ITEM
			"lockdep's assertions that interrupts are off are ignored in POWER's NMI, where a sound kernel fails them");
	log->nr_reports = kept;
}

bool kernel_report_is_in(const struct kernel_report *report, enum side side,
			 const struct run_log *other, const struct patch *patch)
{
	return is_among(signature_of(TEXT(MAX_HEADLINE), report, side, patch), other->reports,
			other->nr_reports, !side, patch);
}

/* Returns the first line, less what means nothing in a mail: our directory, the CPU and the PID. */
static const char *headline_of(struct text *text, const struct kernel_report *report)
{
	const char *headline = report->lines.items[0];
	regmatch_t match[NR_MATCHES];

	if (!find_place(headline, match))
		return text_append(text, headline);
	if (after_prefix(headline, "WARNING: "))
		text_append(text, "WARNING at ");
	else
		text_add(text, "%.*s", (int)match[0].rm_so, headline);
	return text_add(text, "%.*s", (int)(match[0].rm_eo - match[MATCH_FILE].rm_so),
			headline + match[MATCH_FILE].rm_so);
}

/* @line is one of oops_trace(), which ends with " at FILE:LINE". */
static bool is_in_changed_file(const char *line, const struct patch *patch)
{
	const char *place = strrchr(line, ' ');

	return place && patch_find(patch, text_add(TEXT(PATH_MAX), "%.*s",
						   (int)strcspn(place + 1, ":"), place + 1));
}

/* Quotes the start of a trace, and its first line in a changed file, however far down that is. */
static void quote_trace(const struct strings *trace, const struct patch *patch)
{
	for (int i = 0; i < trace->count; i++) {
		bool is_in_patch = is_in_changed_file(trace->items[i], patch);

		if (i < TRACE_LINES_QUOTED || is_in_patch)
			summary_add_detail(SUMMARY_FAILURES, "trace: %s", trace->items[i]);
		if (is_in_patch)
			return;
	}
}

static const char *when_logged(const struct kernel_report *report)
{
	if (!report->program)
		return "the boot";
	if (!strcmp(report->program, ASK_GROUPS))
		return "the opening of the groups";
	if (!strcmp(report->program, GUEST_COMMAND))
		return "the command";
	return report->program;
}

static void report_new(const struct run *new, const struct kernel_report *report,
		       const struct patch *patch)
{
	struct strings trace = {};

	oops_trace(new, &report->lines, &trace);
	putchar('\n');
	for (int i = 0; i < trace.count; i++)
		printf("# " TRACE_LABEL "%s\n", trace.items[i]);
	for (int i = 0; i < report->lines.count; i++)
		printf("# " KERNEL_LABEL "%s\n", report->lines.items[i]);
	finding(new, SUMMARY_FAILURES, "During %s, only the patched kernel logs \"%s\".",
		when_logged(report), headline_of(TEXT(MAX_HEADLINE), report));
	quote_trace(&trace, patch);
	finding_command(new, SUMMARY_FAILURES, report->rerun);
	strings_free(&trace);
}

void kernel_reports_compare(const struct run *old, const struct run *new, const struct patch *patch)
{
	const struct run_log *base = log_of(old), *log = log_of(new);
	int nr_new = 0;

	for (int i = 0; i < log->nr_reports; i++) {
		const struct kernel_report *report = &log->reports[i];
		const char *signature = signature_of(TEXT(MAX_HEADLINE), report, NEW, patch);

		if (is_among(signature, log->reports, i, NEW, patch) ||
		    kernel_report_is_in(report, NEW, base, patch))
			continue;
		nr_new++;
		if (nr_new <= MAX_REPORTS_LISTED)
			report_new(new, report, patch);
	}
	if (nr_new > MAX_REPORTS_LISTED)
		finding(new, SUMMARY_FAILURES, "The patched kernel logs %d more such report%s.",
			nr_new - MAX_REPORTS_LISTED, plural(nr_new - MAX_REPORTS_LISTED));
	for (int i = 0; i < base->nr_reports; i++) {
		const struct kernel_report *report = &base->reports[i];
		bool is_in_both = kernel_report_is_in(report, OLD, log, patch);

		summary_add(SUMMARY_UNCHECKED, SUMMARY_ITEM "%s \"%s\", so that is not counted",
			    is_in_both ? "the base too logs" : "only the base logs",
			    headline_of(TEXT(MAX_HEADLINE), report));
	}
}
