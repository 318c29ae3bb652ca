// SPDX-License-Identifier: GPL-2.0-only
/*
 * host records <VERDICTS >RECORDS	turns a file of --verdicts into input for the bare loop
 * host model N				prints the model's rate on N random groups, and the peak
 *					KiB after a hundredth of them and after all
 */
#include <err.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

#include "model/generate.h"
#include "model/notation.h"
#include "model/solver.h"
#include "pmu-run/guest/group_records.h"

#define BATCH 100

static void write_records(void)
{
	static char line[GROUP_TEXT_SIZE];
	struct group group;

	while (fgets(line, sizeof(line), stdin)) {
		group_from_text(&group, NULL, line);
		group.cpu_wide = strstr(line, "CPU-wide");
		if (!group_record_write(stdout, &group))
			err(EXIT_FAILURE, "cannot write");
	}
}

static void time_model(long count)
{
	static struct generator generator;
	static struct group groups[BATCH];
	struct solution solution;
	struct rusage early = {}, usage;
	clock_t spent = 0;

	generator_init(&generator, pmu_find("power10"));
	for (long done = 0; done < count; done += BATCH) {
		for (int i = 0; i < BATCH; i++)
			random_group(&generator, 1, done + i, &groups[i]);
		spent -= clock();
		for (int i = 0; i < BATCH; i++)
			solve(generator.pmu, &groups[i], &solution);
		spent += clock();
		if (done < count / 100)
			getrusage(RUSAGE_SELF, &early);
	}
	getrusage(RUSAGE_SELF, &usage);
	printf("%.0f %ld %ld\n", (double)count * CLOCKS_PER_SEC / (double)spent, early.ru_maxrss,
	       usage.ru_maxrss);
}

int main(int argc, char *argv[])
{
	if (argc == 2 && !strcmp(argv[1], "records"))
		write_records();
	else if (argc == 3 && !strcmp(argv[1], "model"))
		time_model(strtol(argv[2], NULL, 10));
	else
		errx(2, "usage: host records | host model N");
}
