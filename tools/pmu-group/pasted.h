/* SPDX-License-Identifier: GPL-2.0-only */
/* What a perf stat or perf record command asks for. */
#ifndef PMU_GROUP_PASTED_H
#define PMU_GROUP_PASTED_H

#include "model/group.h"
#include "pmu-group/words.h"

/* A prime, and the usual period of perf's tables. No verdict depends on which it is. */
#define SOME_PERIOD 100003

/* pmu-group's own -e, -M and -a fill one too. */
struct request {
	struct words lists, metrics; /* of -e and -M */
	bool from_perf; /* a name has the code that perf gives it */
	bool cpu_wide;
	bool record;
	struct member sampling; /* what perf record's options add to each event */
	bool no_group, no_merge, no_threshold; /* perf stat's --metric-no-* */
};

/* The place of "perf" in such words as: $ sudo perf stat ..., or -1. */
int pasted_start(int count, char *const *words);

bool is_pasted(const char *line);

/* Both exit on a mistake, and name @place. The words start at "perf". */
void request_from_words(struct request *request, int count, char **words, const char *place);
void request_from_line(struct request *request, const char *line, const char *place);

void request_free(struct request *request);

#endif
