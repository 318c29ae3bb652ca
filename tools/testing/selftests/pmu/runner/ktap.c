// SPDX-License-Identifier: GPL-2.0-only
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "runner/ktap.h"
#include "runner/util.h"

#define EXIT_SKIP 4

const char *ktap_directive(enum result result)
{
	static const char *const directives[NR_RESULTS] = { "", "", "SKIP", "XFAIL", "XPASS" };

	return directives[result];
}

void ktap_start(struct ktap_reader *reader)
{
	*reader = (struct ktap_reader){ .plan = -1, .all_skipped = true };
}

/* Splits "name # DIRECTIVE reason". A directive never rescues "not ok". */
static void read_description(char *text, struct test_case *test)
{
	text += strspn(text, " ");
	test->name = text;
	test->reason = "";
	for (char *hash = strchr(text, '#'); hash; hash = strchr(hash + 1, '#')) {
		const char *word = hash + 1 + strspn(hash + 1, " ");

		for (int result = RESULT_SKIP; result < NR_RESULTS; result++) {
			size_t length = strlen(ktap_directive(result));

			if (test->result == RESULT_FAIL ||
			    strncasecmp(word, ktap_directive(result), length) != 0)
				continue;
			test->result = result;
			test->reason = word + length + strspn(word + length, " ");
			hash[hash > text && hash[-1] == ' ' ? -1 : 0] = '\0';
			return;
		}
	}
}

bool ktap_read(struct ktap_reader *reader, char *line, struct test_case *test)
{
	const char *failed = after_prefix(line, "not ok "), *passed = after_prefix(line, "ok ");
	const char *plan = after_prefix(line, "1..");
	char *rest;

	test->result = failed ? RESULT_FAIL : RESULT_PASS;
	if (plan && isdigit((unsigned char)*plan) && reader->plan < 0) {
		reader->plan = strtol(plan, &rest, 10);
		read_description(rest, test);
		return !reader->plan && test->result == RESULT_SKIP;
	}
	if (!failed && !(passed && isdigit((unsigned char)*passed)))
		return false;
	reader->out_of_order |= strtol(failed ? failed : passed, &rest, 10) != ++reader->seen;
	read_description(rest, test);
	reader->failed |= test->result == RESULT_FAIL;
	reader->all_skipped &= test->result == RESULT_SKIP;
	return true;
}

bool ktap_is_framing(const char *line)
{
	return after_prefix(line, "TAP version ") || after_prefix(line, "KTAP version ") ||
	       after_prefix(line, "1..") || after_prefix(line, "# Totals: ");
}

bool ktap_fault(const struct ktap_reader *reader, int status, struct text *fault)
{
	if (reader->plan < 0)
		text_add(fault, "exited with status %d and no plan of its cases", status);
	else if (reader->seen != reader->plan)
		text_add(fault, "reported %ld of its %ld cases", reader->seen, reader->plan);
	else if (reader->out_of_order)
		text_add(fault, "numbered its results out of order");
	else if (!reader->plan && status != EXIT_SKIP)
		text_add(fault, "has no cases, and exited with status %d", status);
	else if (status && !reader->failed && !(status == EXIT_SKIP && reader->all_skipped))
		text_add(fault, "exited with status %d though no case failed", status);
	else
		return false;
	return true;
}
