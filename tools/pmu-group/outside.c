// SPDX-License-Identifier: GPL-2.0-only
#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "model/common_rules.h"
#include "model/notation/names.h"
#include "model/notation/parse_modifiers.h"
#include "pmu-group/catalog.h"
#include "pmu-group/options.h"
#include "pmu-group/outside.h"
#include "pmu-group/suggest.h"

#define PATTERN "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.*?[]"

/* Linux lets the events of these PMUs join any group, since they take no turns. */
#define SOFTWARE_PMUS                                                                             \
	"@(tracepoint|kprobe|uprobe|msr|intel_pt|intel_bts|cs_etm|arm_spe*|hisi_ptt*|thread_imc|" \
	"trace_imc|vpa_pmu|kvm-hv|tool)"
#define CORE_PMUS "@(cpu|cpu_*|arm*v[789]_*|software|breakpoint)"

/* AMD's two IBS PMUs get the first numbers, since they alone can count for a task. */
#define FIRST_NEEDING_CPU (NR_SOURCES + 2)

static bool is_among(const char *pattern, const char *name)
{
	return !fnmatch(pattern, name, FNM_EXTMATCH | FNM_CASEFOLD);
}

/* perf takes imc_0 for uncore_imc_0. */
static struct member member_on(const char *pmu)
{
	char *name;
	u32 source;

	/* Of msr's events only the TSC, number 0, is described. */
	if (is_among("msr", pmu))
		return (struct member)MEMBER(SOURCE_MSR, 1, .flags = MEMBER_OPAQUE);
	if (is_among(SOFTWARE_PMUS, pmu))
		return (struct member)SOFTWARE(PERF_COUNT_SW_DUMMY);
	name = formatted("%s", pmu + (is_among("uncore_?*", pmu) ? strlen("uncore_") : 0));
	source = source_of_device(name);
	if (source == SOURCE_NONE)
		die("the input names more PMUs than any machine has");
	if (source_name(source) != name)
		free(name);
	return (struct member){ .source = source, .flags = MEMBER_OPAQUE };
}

bool needs_cpu(const struct member *member)
{
	return member->source >= FIRST_NEEDING_CPU;
}

/* The length of /TERMS/, or 0. */
static int terms_length(const char *text)
{
	const char *at = text + 1;

	if (*text != '/')
		return 0;
	for (bool quoted = false; quoted || *at != '/'; at++) {
		if (!isprint((unsigned char)*at) || (!quoted && strchr("{}\"", *at)))
			return 0;
		quoted ^= *at == '\'';
	}
	return (int)(at + 1 - text);
}

/* mem:ADDRESS[/LENGTH][:ACCESS], from the address on. */
static int breakpoint_length(const char *text)
{
	const char *at = text + strspn(text, "0123456789abcdefABCDEFx");

	if (!isdigit((unsigned char)*text))
		return 0;
	if (*at == '/' && isdigit((unsigned char)at[1]))
		at += 1 + strspn(at + 1, "0123456789");
	if (*at == ':' && strspn(at + 1, "rwx"))
		at += 1 + strspn(at + 1, "rwx");
	return (int)(at - text);
}

/* What follows SUBSYSTEM: or mem:. A word of a letter or two is rather a slip in modifiers. */
static int second_part_length(const char *first, const char *text)
{
	int length = (int)strspn(text, PATTERN);

	if (!strcmp(first, "mem"))
		return breakpoint_length(text);
	if (isupper((unsigned char)*first) || is_slip_for_core(first) ||
	    catalog_has_prefix(text_add(TEXT(NOTATION_MAX_NAME), "%s.", first)) ||
	    (*text != '*' && (length < 3 || starts_modifiers(text))))
		return 0;
	return length;
}

static bool could_be_pmu(const char *name)
{
	struct member ignored;

	if (is_among(SOFTWARE_PMUS, name))
		return true;
	return islower((unsigned char)*name) && !strchr(name, '.') && !is_among(CORE_PMUS, name) &&
	       !is_among("r+([0-9a-f])", name) && !generic_event_find(name, &ignored) &&
	       !catalog_find(name) && !is_slip_for_core(name);
}

/* The PMU that perf finds a name on, if that is not the core's. */
static const char *pmu_with_event(const char *name)
{
	if (options.pmu->cpu_ids && is_among("@(tsc|aperf|mperf|smi|irperf|pperf)", name))
		return "msr";
	return catalog_unit(name);
}

const char *outside_pmu(struct text *text, const char *event)
{
	const char *name = text_add(TEXT(NOTATION_MAX_NAME), "%.*s", (int)strspn(event, PATTERN),
				    event);

	return text_append(text, pmu_with_event(name) ?: name);
}

int outside_event(const char *text, struct member *member)
{
	int length = (int)strspn(text, PATTERN), second = 0;
	const char *name = text_add(TEXT(NOTATION_MAX_NAME), "%.*s", length, text);
	const char *pmu = pmu_with_event(name);

	if (!pmu && text[length] == ':') {
		second = second_part_length(name, text + length + 1);
		length += 1 + second;
	}
	if (second)
		pmu = "tracepoint";
	else if (!pmu && text[strspn(text, PATTERN)] == '/' && terms_length(text + length) &&
		 could_be_pmu(name))
		pmu = name;
	if (!pmu)
		return 0;
	*member = member_on(pmu);
	return length + terms_length(text + length);
}

static const struct rule rule_needs_cpu = {
	.name = "needs_cpu",
	.text = "that PMU counts for a whole CPU or package, as with perf stat -a, and not for a task",
	.any_source = true,
	.when = WHEN(BITS_IN_RANGE(INPUT_SOURCE, ~0ULL, FIRST_NEEDING_CPU, ~0ULL, false)),
	.test = LACKS(FLAG_CPU_WIDE),
};

void outside_add_rules(struct pmu *pmu)
{
	static const struct rule *rules[PMU_MAX_RULES + 3];
	bool has_one_pmu = false;
	int count = 0;

	source_of_device("ibs_fetch");
	source_of_device("ibs_op");
	for (; pmu->rules[count]; count++) {
		rules[count] = pmu->rules[count];
		has_one_pmu |= rules[count] == &rule_one_pmu;
	}
	rules[count++] = &rule_needs_cpu;
	rules[count] = has_one_pmu ? NULL : &rule_one_pmu;
	pmu->rules = rules;
}
