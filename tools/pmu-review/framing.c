// SPDX-License-Identifier: GPL-2.0-only
#include "pmu-review/builds/kconfig.h"
#include "pmu-review/compare/confirm.h"
#include "pmu-review/framing.h"
#include "pmu-review/lines/reach.h"
#include "pmu-review/summary/findings.h"
#include "pmu-run/guest/lockdep.h"
#include "pmu-run/report/results.h"
#include "pmu-run/vm/qemu.h"
#include "tools/lib/shell.h"

/* A line of the first part has a label, or goes on from the one before. */
#define LABELLED "%-10s\t"

static void describe_commits(const struct series *series)
{
	const char *uncommitted = series->has_uncommitted ? ", and uncommitted changes" : "";

	if (!series->length) {
		summary_add(SUMMARY_SETUP, LABELLED "%s", "Patched:",
			    series->has_uncommitted ? "uncommitted changes" :
						      "an earlier commit than the base");
	} else if (series->length == 1) {
		summary_add(SUMMARY_SETUP, LABELLED "%s%s", "Patched:", series->commits->title,
			    uncommitted);
	} else if (series->length > series->nr_commits) {
		summary_add(SUMMARY_SETUP, LABELLED "%ld commits up to %s%s",
			    "Patched:", series->length,
			    series->commits[series->nr_commits - 1].title, uncommitted);
	} else {
		summary_add(SUMMARY_SETUP, LABELLED "%ld commits%s:", "Patched:", series->length,
			    uncommitted);
		for (int i = 0; i < series->nr_commits; i++)
			summary_add(SUMMARY_SETUP, LABELLED "%s", "", series->commits[i].title);
	}
}

void describe_series(const struct series *series, const struct options *options)
{
	struct text *words = TEXT(2048);

	summary_add(SUMMARY_SETUP, LABELLED "%s", "Base:", series->base.title);
	describe_commits(series);
	summary_add(SUMMARY_SETUP, LABELLED "pmu-selftests %s", "Suite:", series->suite);
	for (int i = 0; i < options->in_summary.count; i++)
		add_shell_word(words, options->in_summary.items[i]);
	if (words->length)
		summary_add(SUMMARY_SETUP, LABELLED "%s", "Options:", words->string);
}

void describe_machine(const struct run *run, const struct kernels *kernels)
{
	static const char *label = "Machines:";

	summary_add(SUMMARY_SETUP, LABELLED "%s%s%s, emulated by QEMU %s: %s", label,
		    run->machine->name, kernels->settings ? " with " : "", kernels->settings ?: "",
		    qemu_release(run->machine->arch), results_counts(TEXT(128), run->totals));
	label = "";
	if (run->machine->arch->stand_ins)
		summary_add(SUMMARY_SETUP, LABELLED "(%s)", label, run->machine->arch->stand_ins);
}

static bool all_have_option(const struct builds *builds, const char *option)
{
	for (int i = 0; i < builds->count; i++)
		if (!kernel_has_option(builds->kernels[i].images[NEW], option))
			return false;
	return true;
}

void describe_checks(const struct builds *builds)
{
	const char *lockdep = summary_mentions(LOCKDEP_GAVE_UP) ?
				      "lockdep (until its first report)" :
				      "lockdep (not in the sweeps)";
	const struct {
		const char *option, *name;
	} checks[] = {
		{ "CONFIG_PROVE_LOCKING", lockdep },
		{ "CONFIG_DEBUG_ATOMIC_SLEEP", "sleeping in atomic context" },
		{ "CONFIG_UBSAN_BOUNDS", "array bounds" },
	};
	struct text *names = TEXT(256);

	for (size_t i = 0; i < ARRAY_SIZE(checks); i++) {
		if (all_have_option(builds, checks[i].option))
			text_add(names, "%s%s", names->length ? ", " : "", checks[i].name);
		else
			summary_add(SUMMARY_UNCHECKED,
				    SUMMARY_ITEM "some kernel was built without %s",
				    checks[i].option);
	}
	if (names->length)
		summary_add(SUMMARY_SETUP, LABELLED "%s", "Checks:", names->string);
}

static void explain_terms(void)
{
	static const struct {
		const char *term, *text;
	} terms[] = {
		{ "The model",
		  "The model is the suite's own description of what the PMU can count." },
		{ "XFAIL", "XFAIL is a case that shows a known defect of the driver." },
		{ "XPASS",
		  "XPASS is a case that looks for a known defect and does not find it, as after a fix." },
		{ "partly ran", "A line partly ran if some operand in it was never evaluated." },
		{ TREE_VARIABLE, TREE_VARIABLE " is the patched tree." },
	};
	struct text *text = TEXT(1024);

	for (size_t i = 0; i < ARRAY_SIZE(terms); i++)
		if (summary_mentions(terms[i].term))
			text_add(text, "%s%s", text->length ? " " : "", terms[i].text);
	if (text->length)
		summary_add(SUMMARY_TERMS, "%s", text->string);
}

static const char *describe_behaviour(const struct extent *extent)
{
	bool failed = summary_has(SUMMARY_FAILURES);
	bool changed = summary_has(SUMMARY_CHANGES);

	if (failed && changed)
		return "failures, and changes in behaviour";
	if (failed)
		return "failures";
	if (changed)
		return "no failure, but changes in behaviour";
	if (!extent->nr_compared)
		return "no test ran";
	if (extent->nr_compared < extent->nr_runs)
		return "no failure and no change, but on some machine no test ran";
	if (!extent->all_commits_built)
		return "no failure and no change, but not every commit was built";
	if (kconfig_has_failed())
		return "no failure and no change, but the options that the code needs are not known";
	if (summary_mentions(FAILED_ONCE))
		return "no failure that repeats, and no change";
	return "no failure and no change";
}

static const char *describe_reaches(struct text *text, u32 reaches)
{
	static const char *const phrases[NR_REACHES] = {
		[REACH_PARTLY] = "ran only in part",	     [REACH_NOT_RUN] = "did not run",
		[REACH_ONLY_COMPILED] = "was only compiled", [REACH_NOT_BUILT] = "was not built",
		[REACH_UNKNOWN] = "cannot be traced",
	};

	for_each_bit(reach, reaches & ~BIT(REACH_RAN))
		text_add(text, "%s %s", text->length ? ", some" : "some changed code",
			 phrases[reach]);
	if (text->length)
		return text->string;
	return reaches ? "every changed line of code ran" : "no line of code has changed";
}

enum outcome conclude(const struct extent *extent)
{
	bool all_compared = extent->nr_compared && extent->nr_compared == extent->nr_runs;
	bool all_ran = !(extent->reaches & ~BIT(REACH_RAN));

	if (!extent->nr_runs)
		summary_add(SUMMARY_SETUP, LABELLED "none ran", "Machines:");
	if (!extent->nr_compared)
		summary_when_empty(SUMMARY_CHANGES, "not compared");
	explain_terms();
	summary_add(SUMMARY_RESULT, "Result: \t%s; %s. Nothing ran on hardware.",
		    describe_behaviour(extent), describe_reaches(TEXT(256), extent->reaches));
	if (summary_has(SUMMARY_FAILURES) || summary_has(SUMMARY_CHANGES))
		return OUTCOME_FAILED;
	if (!all_compared || !all_ran || !extent->all_commits_built || kconfig_has_failed())
		return OUTCOME_SKIPPED;
	return OUTCOME_PASSED;
}
