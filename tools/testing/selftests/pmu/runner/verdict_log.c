// SPDX-License-Identifier: GPL-2.0-only
#include <stdlib.h>
#include <string.h>

#include "runner/options.h"
#include "runner/verdict_log.h"

static FILE *file;

void verdict_file_open(void)
{
	file = options.verdicts ? fopen(options.verdicts, "we") : NULL;
	if (options.verdicts && !file)
		die("cannot write %s: %m", options.verdicts);
}

void verdict_file_close(void)
{
	if (file && (ferror(file) || fclose(file)))
		die("cannot write %s: %m", options.verdicts);
}

void verdict_log_line(struct verdict_log *log, const char *line)
{
	struct logged_verdict entry;
	char *group;

	entry.verdict.opened = (int)strtol(line, &group, 10);
	entry.verdict.error = (int)strtol(group, &group, 10);
	entry.cpu_wide = strtol(group, &group, 10);
	/* A guest that dies leaves its last line unfinished. */
	if (*group++ != ' ' || !strchr(group, '}'))
		return;
	if (file)
		fprintf(file, "%s  # %s: %s\n", group, scope_name(entry.cpu_wide),
			VERDICT_TEXT(entry.verdict));
	if (!log)
		return;
	if (log->count == log->capacity) {
		log->capacity = log->capacity * 2 + 1024;
		log->entries = allocated(reallocarray(log->entries, log->capacity, sizeof(entry)));
	}
	entry.group = allocated(strdup(group));
	log->entries[log->count++] = entry;
}

void verdict_log_case(struct verdict_log *log, const struct program *program,
		      const struct test_case *test)
{
	if (test->result == RESULT_XFAIL)
		strings_add(&log->xfails, text_add(TEXT(512), "%s: %s", program->name, test->name));
	else if (test->result == RESULT_XPASS)
		strings_add(&log->xpasses,
			    text_add(TEXT(512), "%s: %s", program->name, test->name));
	else if (test->result == RESULT_FAIL && after_prefix(test->name, program->name))
		strings_add(&log->failures,
			    text_add(TEXT(8192), "%s%s", test->diagnostics, test->name));
}

int logged_verdict_order(const void *a, const void *b)
{
	const struct logged_verdict *first = a, *second = b;

	return strcmp(first->group, second->group) ?: first->cpu_wide - second->cpu_wide;
}

void verdict_log_sort(struct verdict_log *log)
{
	if (log->count)
		qsort(log->entries, log->count, sizeof(*log->entries), logged_verdict_order);
}
