// SPDX-License-Identifier: GPL-2.0-only
/* Kernel against model, on every small change to each group that sits at the edge of a rule. */
#include "lib/report.h"
#include "lib/sweep.h"
#include "model/generate.h"

int main(void)
{
	static struct generator generator;
	static struct sweep sweep;

	generator_init(&generator, require_model());
	sweep_start(&sweep, generator.pmu, 3);
	systematic_groups(&generator, sweep_ask, &sweep);
	sweep_report(&sweep, "kernel and model agree on single changes");
	sweep_report_coverage(&sweep, NULL);
	sweep_finish(&sweep);
}
