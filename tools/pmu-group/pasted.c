// SPDX-License-Identifier: GPL-2.0-only
#include <ctype.h>
#include <fnmatch.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "model/notation.h"
#include "pmu-group/pasted.h"
#include "pmu-group/util.h"

#define STAT_DEFAULTS \
	"task-clock,context-switches,cpu-migrations,page-faults,cycles,instructions,branches,branch-misses"
#define RECORD_DEFAULTS "cycles"

/* The events that each further -d of perf stat adds. */
static const char *const details[] = {
	"L1-dcache-loads,L1-dcache-load-misses,LLC-loads,LLC-load-misses",
	"L1-icache-loads,L1-icache-load-misses,dTLB-loads,dTLB-load-misses,iTLB-loads,iTLB-load-misses",
	"L1-dcache-prefetches,L1-dcache-prefetch-misses",
};

/* Of the options that we do not heed, only those that take a value need to be known. */
#define STAT_LETTERS "+:aC:dTe:M:p:t:b:r:x:G:o:I:D:"
#define RECORD_LETTERS "+:aC:de:bj:p:t:r:c:o:F:m:G:D:u:k:S::I::z::"
#define OPTIONS_WITH_VALUES                                                                        \
	"filter bpf-prog bpf-attr-map repeat field-separator cgroup for-each-cgroup output "       \
	"log-fd pre post interval-print interval-count timeout delay "                             \
	"control realtime count freq mmap-pages mmap-flush uid clockid proc-map-timeout affinity " \
	"max-size num-thread-synthesize switch-output-event switch-max-files synth vmlinux "       \
	"setup-filter off-cpu-thresh pmu-filter"

enum {
	CALL_GRAPH = 256,
	NO_GROUP,
	NO_MERGE,
	NO_THRESHOLD,
	TOPDOWN,
	TOPDOWN_LEVEL,
	SMI_COST,
	CPU_TYPE
};

static const struct option heeded[] = {
	{ "event", required_argument, NULL, 'e' },
	{ "metrics", required_argument, NULL, 'M' },
	{ "all-cpus", no_argument, NULL, 'a' },
	{ "cpu", required_argument, NULL, 'C' },
	{ "pid", required_argument, NULL, 'p' },
	{ "tid", required_argument, NULL, 't' },
	{ "detailed", no_argument, NULL, 'd' },
	{ "data", no_argument, NULL, 'd' },
	{ "branch-any", no_argument, NULL, 'b' },
	{ "branch-filter", required_argument, NULL, 'j' },
	{ "call-graph", required_argument, NULL, CALL_GRAPH },
	{ "metric-no-group", no_argument, NULL, NO_GROUP },
	{ "metric-no-merge", no_argument, NULL, NO_MERGE },
	{ "metric-no-threshold", no_argument, NULL, NO_THRESHOLD },
	{ "pfm-events", required_argument, NULL, 'e' },
	{ "transaction", no_argument, NULL, 'T' },
	{ "smi-cost", no_argument, NULL, SMI_COST },
	{ "topdown", no_argument, NULL, TOPDOWN },
	{ "td-level", required_argument, NULL, TOPDOWN_LEVEL },
	{ "cputype", required_argument, NULL, CPU_TYPE },
	{},
};

static bool ends_command(char c)
{
	return !c || strchr(";|&<>", c);
}

/*
 * Splits as a shell does, but expands nothing: wordexp() refuses bare braces, and would match a
 * glob against files. Returns the command's length, or -1 if a quote is never closed.
 */
static int split_words(struct words *words, const char *text)
{
	char *word = formatted("%s", text), *line = formatted("%s", text), *at = line, quote = 0;
	int length;

	/* A command that is copied from a web page has no-break spaces. */
	for (char *space = line; (space = strstr(space, "\xc2\xa0"));)
		memset(space, ' ', 2);
	for (at += strspn(at, " \t"); !ends_command(*at) && *at != '#'; at += strspn(at, " \t")) {
		char *end = word;

		for (; *at && (quote || !(isblank((unsigned char)*at) || ends_command(*at)));
		     at++) {
			if (quote ? *at == quote : *at == '\'' || *at == '"')
				quote = quote ? 0 : *at;
			else if (*at == '\\' && at[1] &&
				 (!quote || (quote == '"' && strchr("\"\\$", at[1]))))
				*end++ = *++at;
			else
				*end++ = *at;
		}
		*end = '\0';
		words_add(words, word);
	}
	length = quote ? -1 : (int)(at - line);
	free(word);
	free(line);
	return length;
}

int pasted_start(int count, char *const *words)
{
	for (int i = 0; i + 1 < count; i++)
		if (!fnmatch("?(*/)perf?([_.-]*)", words[i], FNM_EXTMATCH) &&
		    word_listed("stat record", words[i + 1]))
			return i;
	return -1;
}

bool is_pasted(const char *line)
{
	struct words words = {};
	bool found;

	if (!strstr(line, "perf"))
		return false;
	split_words(&words, line);
	found = pasted_start(words.count, words.items) >= 0;
	words_free(&words);
	return found;
}

static void add_sampling(struct request *request, const char *terms, const char *place)
{
	char *text = formatted("r0/%s/", terms);
	struct parser parser = {};
	struct group group;

	parser_start(&parser, text);
	if (parser_next(&parser, &group) != 1)
		die("%s: %s", place, parser.message);
	request->sampling.sample_type |= group.members[0].sample_type;
	request->sampling.branch_filter |= group.members[0].branch_filter;
	free(text);
}

static void take_record_option(struct request *request, int letter, const char *place)
{
	char *rest = optarg;

	if (letter == 'b')
		add_sampling(request, "branch_type=any", place);
	if (letter == CALL_GRAPH)
		add_sampling(request, text_add(TEXT(64), "call-graph=%s", strsep(&rest, ",")),
			     place);
	if (letter == 'd')
		request->sampling.sample_type |= PERF_SAMPLE_ADDR | PERF_SAMPLE_DATA_SRC;
	while (letter == 'j' && rest) {
		const char *type = strsep(&rest, ",");

		if (!word_listed("u k hv save_type hw_index priv no_flags no_cycles", type))
			add_sampling(request, text_add(TEXT(64), "branch_type=%s", type), place);
	}
	if (letter == 'j' && !request->sampling.branch_filter)
		add_sampling(request, "branch_type=any", place);
}

void request_from_words(struct request *request, int count, char **words, const char *place)
{
	int letter, skipped = 1, detail = 0;
	bool on_task = false, topdown = false;
	const char *level = "1";

	*request = (struct request){ .from_perf = true, .record = !strcmp(words[1], "record") };
	/* perf stat record counts as perf stat does. */
	skipped += !request->record && count > 2 && !strcmp(words[2], "record");
	count -= skipped;
	words += skipped;
	optind = 0;
	while ((letter = getopt_long(count, words, request->record ? RECORD_LETTERS : STAT_LETTERS,
				     heeded, NULL)) != -1) {
		if (letter == ':')
			die("%s: perf's %s lacks its value", place, words[optind - 1]);
		if (letter == 'e' || letter == 'M')
			words_add(letter == 'e' ? &request->lists : &request->metrics, optarg);
		if (letter == '?' && !optopt && optind < count)
			optind += word_listed(OPTIONS_WITH_VALUES, words[optind - 1] + 2);
		if (request->record)
			take_record_option(request, letter, place);
		else if (letter == 'T' || letter == SMI_COST)
			words_add(&request->metrics, letter == 'T' ? "transaction" : "smi");
		if (letter == CPU_TYPE)
			note("%s: --cputype is not followed; name the PMU, as in cpu_atom/cycles/",
			     place);
		if (letter == TOPDOWN_LEVEL)
			level = optarg;
		topdown |= letter == TOPDOWN;
		on_task |= letter == 'p' || letter == 't';
		detail += letter == 'd' && !request->record;
		request->cpu_wide |= letter == 'a' || letter == 'C';
		request->no_group |= letter == NO_GROUP;
		request->no_merge |= letter == NO_MERGE;
		request->no_threshold |= letter == NO_THRESHOLD;
	}
	/* perf lets a task win over a CPU, and with no program to run takes every CPU. */
	request->cpu_wide = (request->cpu_wide || optind >= count) && !on_task;
	request->sampling.period = request->record ? SOME_PERIOD : 0;
	if (topdown)
		words_add(&request->metrics, text_add(TEXT(32), "TopdownL%s", level));
	if (!request->lists.count && !request->metrics.count) {
		words_add(&request->lists, request->record ? RECORD_DEFAULTS : STAT_DEFAULTS);
		note("%s: there is no -e or -M, so this answers for %s", place,
		     request->lists.items[0]);
	}
	for (int i = 0; i < detail && i < (int)ARRAY_SIZE(details); i++)
		words_add(&request->lists, details[i]);
}

void request_from_line(struct request *request, const char *line, const char *place)
{
	struct words words = {};
	int length = split_words(&words, line), start;

	if (length < 0)
		die("%s: a quote of this perf command is never closed", place);
	if (!fnmatch("*([!#])perf *( )@(stat|record)*", line + length, FNM_EXTMATCH))
		die("%s: give each perf command a line of its own", place);
	start = pasted_start(words.count, words.items);
	if (start < 0)
		die("%s: this is no perf stat or perf record command", place);
	request_from_words(request, words.count - start, words.items + start, place);
	words_free(&words);
}

void request_free(struct request *request)
{
	words_free(&request->lists);
	words_free(&request->metrics);
}
