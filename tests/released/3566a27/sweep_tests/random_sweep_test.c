// SPDX-License-Identifier: GPL-2.0-only
/* Kernel against model, on seeded random groups. */
#include "lib/report.h"
#include "lib/settings.h"
#include "sweep_tests/generate.h"
#include "sweep_tests/sweep.h"

int main(void)
{
	static struct generator generator;
	static struct sweep sweep;
	const struct settings *asked = settings();
	struct group group;

	generator_init(&generator, require_model());
	sweep_start(&sweep, generator.pmu, 3);
	for (u64 index = asked->shard; index < asked->sweep; index += asked->shards) {
		random_group(&generator, asked->seed, index, &group);
		sweep_ask(&sweep, &group);
	}
	sweep_report(&sweep, "kernel and model agree on random groups");
	sweep_report_coverage(&sweep, asked->sweep / asked->shards < ENOUGH_FOR_COVERAGE ?
					      "it takes 5000 random groups to reach every rule" :
					      NULL);
	sweep_finish(&sweep);
}
