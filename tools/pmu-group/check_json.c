// SPDX-License-Identifier: GPL-2.0-only
/*
 * A finding as one line of JSON. Its shape is fixed, so it is written straight out: building a
 * tree for each group would take longer than judging it. Jansson does all escaping.
 */
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "pmu-group/check.h"
#include "pmu-group/options.h"

static char pending[4096];
static size_t nr_pending;

static void flush(void)
{
	fwrite_unlocked(pending, 1, nr_pending, stdout);
	nr_pending = 0;
}

static inline void put_bytes(const char *bytes, size_t length)
{
	if (length > sizeof(pending) - nr_pending) {
		flush();
		fwrite_unlocked(bytes, 1, length, stdout);
		return;
	}
	memcpy(pending + nr_pending, bytes, length);
	nr_pending += length;
}

static inline void put(const char *text)
{
	put_bytes(text, strlen(text));
}

static void put_number(u64 number)
{
	char digits[20], *end = digits + sizeof(digits), *first = end;

	do {
		*--first = (char)('0' + number % 10);
		number /= 10;
	} while (number);
	put_bytes(first, end - first);
}

static void put_bool(bool value)
{
	put(value ? "true" : "false");
}

/* For names of our own, which need no escaping. */
static void put_name(const char *name)
{
	if (!name) {
		put("null");
		return;
	}
	put("\"");
	put(name);
	put("\"");
}

static void put_span(int length, const char *text)
{
	/* The only control characters that the parser lets through are spaces. */
	if ((int)strcspn(text, "\"\\\t\n\v\f\r") < length) {
		json_t *string = allocated(json_stringn(text, length));

		flush();
		json_dumpf(string, stdout, JSON_ENCODE_ANY);
		json_decref(string);
		return;
	}
	put("\"");
	put_bytes(text, length);
	put("\"");
}

static void put_string(const char *text)
{
	if (text)
		put_span((int)strlen(text), text);
	else
		put("null");
}

/* A string, since many readers round numbers above 2^53. */
static void put_code(u64 code)
{
	put("\"0x");
	put(hex_format(TEXT(17), code));
	put("\"");
}

static void put_verdict(struct verdict verdict)
{
	put("\"accepted\":");
	put_bool(!verdict.error);
	put(",\"opened\":");
	put_number(verdict.opened);
	put(",\"errno\":");
	put_name(verdict.error ? errno_name(verdict.error) : NULL);
}

static void put_member(const struct finding *finding, int index)
{
	const struct member *member = &finding->typed->group.members[index];
	const struct solution *solution = &finding->solution;
	bool placed = index < solution->verdict.opened && solution->counters[index] != NO_COUNTER;
	u64 code;

	put("{\"event\":");
	put_span(SPAN_OF(finding->typed, members[index]));
	put(",\"code\":");
	if (member_code(member, &code) && member_is_core(member))
		put_code(code);
	else
		put("null");
	put(",\"source\":");
	put_name(member_origin(finding->typed, index));
	put(",\"counter\":");
	put_name(placed ? options.pmu->counter_names[(int)solution->counters[index]] : NULL);
	if (placed && !solution->rule && solution->codes[index] != code) {
		put(",\"counted_as\":");
		put_code(solution->codes[index]);
	}
	put("}");
}

static void start_warning(const struct defect *defect)
{
	put("{\"defect\":");
	put_name(defect->name);
	put(",\"text\":");
	put_string(defect->text);
}

static void put_warnings(const struct warnings *warnings)
{
	put(",\"warnings\":[");
	if (warnings->verdict_defect) {
		start_warning(warnings->verdict_defect);
		put(",\"kernel\":{");
		put_verdict(warnings->driver);
		put("}}");
	}
	for (int i = 0; i < warnings->nr_disturbances; i++) {
		put(i || warnings->verdict_defect ? "," : "");
		start_warning(warnings->disturbances[i]);
		put("}");
	}
	put("]");
}

static void put_repair(const struct repair *repair)
{
	put(",\"repair\":{\"kind\":");
	put_name(repair->kind);
	put(",\"advice\":");
	put_string(repair->advice);
	put(",\"groups\":");
	put_string(*repair->groups ? repair->groups : NULL);
	put("}");
}

static void put_live(const struct live *live)
{
	put(",\"live\":{");
	put_verdict(live->verdict);
	put(",\"scheduled\":");
	put_bool(live->scheduled);
	put(",\"time_enabled\":");
	put_number(live->time_enabled);
	put(",\"time_running\":");
	put_number(live->time_running);
	put("}");
}

void finding_print_json(const struct finding *finding)
{
	const struct rule *rule = finding->solution.rule;

	put("{\"group\":");
	put_span(SPAN_OF(finding->typed, group));
	put(",\"line\":");
	put_number(finding->typed->file->line_number);
	put(",");
	put_verdict(finding->solution.verdict);
	put(",\"rule\":");
	put_name(rule ? rule->name : NULL);
	put(",\"explanation\":");
	put_string(finding->explanation);
	put(",\"members\":[");
	for (int i = 0; i < finding->typed->group.count; i++) {
		if (i)
			put(",");
		put_member(finding, i);
	}
	put("]");
	put_warnings(&finding->warnings);
	if (finding->repair)
		put_repair(finding->repair);
	if (finding->setup) {
		put(",\"setup\":");
		put_string(finding->setup);
	}
	if (finding->live)
		put_live(finding->live);
	put("}\n");
	flush();
}
