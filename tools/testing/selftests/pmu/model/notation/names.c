// SPDX-License-Identifier: GPL-2.0-only
/* This has the names of generic events, attributes and PMUs, and converts in both directions. */
#include <string.h>
#include <strings.h>

#include "model/notation/names.h"

/* PERF_COUNT_SW_CGROUP_SWITCHES, which older kernel headers lack. */
#define SW_CGROUP_SWITCHES 11

/* The first name of each event is the one we print. */
const struct named_event generic_events[] = {
	{ "cycles", SOURCE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES },
	{ "cpu-cycles", SOURCE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES },
	{ "instructions", SOURCE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS },
	{ "cache-references", SOURCE_HARDWARE, PERF_COUNT_HW_CACHE_REFERENCES },
	{ "cache-misses", SOURCE_HARDWARE, PERF_COUNT_HW_CACHE_MISSES },
	{ "branches", SOURCE_HARDWARE, PERF_COUNT_HW_BRANCH_INSTRUCTIONS },
	{ "branch-instructions", SOURCE_HARDWARE, PERF_COUNT_HW_BRANCH_INSTRUCTIONS },
	{ "branch-misses", SOURCE_HARDWARE, PERF_COUNT_HW_BRANCH_MISSES },
	{ "bus-cycles", SOURCE_HARDWARE, PERF_COUNT_HW_BUS_CYCLES },
	{ "stalled-cycles-frontend", SOURCE_HARDWARE, PERF_COUNT_HW_STALLED_CYCLES_FRONTEND },
	{ "idle-cycles-frontend", SOURCE_HARDWARE, PERF_COUNT_HW_STALLED_CYCLES_FRONTEND },
	{ "stalled-cycles-backend", SOURCE_HARDWARE, PERF_COUNT_HW_STALLED_CYCLES_BACKEND },
	{ "idle-cycles-backend", SOURCE_HARDWARE, PERF_COUNT_HW_STALLED_CYCLES_BACKEND },
	{ "ref-cycles", SOURCE_HARDWARE, PERF_COUNT_HW_REF_CPU_CYCLES },
	{ "cpu-clock", SOURCE_SOFTWARE, PERF_COUNT_SW_CPU_CLOCK },
	{ "task-clock", SOURCE_SOFTWARE, PERF_COUNT_SW_TASK_CLOCK },
	{ "page-faults", SOURCE_SOFTWARE, PERF_COUNT_SW_PAGE_FAULTS },
	{ "faults", SOURCE_SOFTWARE, PERF_COUNT_SW_PAGE_FAULTS },
	{ "context-switches", SOURCE_SOFTWARE, PERF_COUNT_SW_CONTEXT_SWITCHES },
	{ "cs", SOURCE_SOFTWARE, PERF_COUNT_SW_CONTEXT_SWITCHES },
	{ "cpu-migrations", SOURCE_SOFTWARE, PERF_COUNT_SW_CPU_MIGRATIONS },
	{ "migrations", SOURCE_SOFTWARE, PERF_COUNT_SW_CPU_MIGRATIONS },
	{ "minor-faults", SOURCE_SOFTWARE, PERF_COUNT_SW_PAGE_FAULTS_MIN },
	{ "major-faults", SOURCE_SOFTWARE, PERF_COUNT_SW_PAGE_FAULTS_MAJ },
	{ "alignment-faults", SOURCE_SOFTWARE, PERF_COUNT_SW_ALIGNMENT_FAULTS },
	{ "emulation-faults", SOURCE_SOFTWARE, PERF_COUNT_SW_EMULATION_FAULTS },
	{ "dummy", SOURCE_SOFTWARE, PERF_COUNT_SW_DUMMY },
	/* perf measures these three itself, and opens a dummy for each. */
	{ "duration_time", SOURCE_SOFTWARE, PERF_COUNT_SW_DUMMY },
	{ "user_time", SOURCE_SOFTWARE, PERF_COUNT_SW_DUMMY },
	{ "system_time", SOURCE_SOFTWARE, PERF_COUNT_SW_DUMMY },
	{ "bpf-output", SOURCE_SOFTWARE, PERF_COUNT_SW_BPF_OUTPUT },
	{ "cgroup-switches", SOURCE_SOFTWARE, SW_CGROUP_SWITCHES },
	{},
};

/* libpfm4 uses the names of the kernel's header. A cache's name alone means its read misses. */
#define HW(name) PARAMS("PERF_COUNT_HW_" #name, SOURCE_HARDWARE, PERF_COUNT_HW_##name)
#define SW(name) PARAMS("PERF_COUNT_SW_" #name, SOURCE_SOFTWARE, PERF_COUNT_SW_##name)
#define READ_MISSES(cache) \
	CACHE_CONFIG(cache, PERF_COUNT_HW_CACHE_OP_READ, PERF_COUNT_HW_CACHE_RESULT_MISS)
#define HW_CACHE(name) \
	PARAMS("PERF_COUNT_HW_CACHE_" #name, SOURCE_CACHE, READ_MISSES(PERF_COUNT_HW_CACHE_##name))

const struct named_event libpfm_events[] = {
	{ HW(CPU_CYCLES) },
	{ HW(INSTRUCTIONS) },
	{ HW(CACHE_REFERENCES) },
	{ HW(CACHE_MISSES) },
	{ HW(BRANCH_INSTRUCTIONS) },
	{ HW(BRANCH_MISSES) },
	{ HW(BUS_CYCLES) },
	{ HW(STALLED_CYCLES_FRONTEND) },
	{ HW(STALLED_CYCLES_BACKEND) },
	{ HW(REF_CPU_CYCLES) },
	{ SW(CPU_CLOCK) },
	{ SW(TASK_CLOCK) },
	{ SW(PAGE_FAULTS) },
	{ SW(CONTEXT_SWITCHES) },
	{ SW(CPU_MIGRATIONS) },
	{ SW(PAGE_FAULTS_MIN) },
	{ SW(PAGE_FAULTS_MAJ) },
	{ SW(ALIGNMENT_FAULTS) },
	{ SW(EMULATION_FAULTS) },
	{ SW(DUMMY) },
	{ SW(BPF_OUTPUT) },
	{ "PERF_COUNT_SW_CGROUP_SWITCHES", SOURCE_SOFTWARE, SW_CGROUP_SWITCHES },
	{ HW_CACHE(L1D) },
	{ HW_CACHE(L1I) },
	{ HW_CACHE(LL) },
	{ HW_CACHE(DTLB) },
	{ HW_CACHE(ITLB) },
	{ HW_CACHE(BPU) },
	{ HW_CACHE(NODE) },
	{},
};

const struct named_bit flag_terms[] = {
	{ "exclude_user", MEMBER_EXCLUDE_USER },
	{ "exclude_kernel", MEMBER_EXCLUDE_KERNEL },
	{ "exclude_hv", MEMBER_EXCLUDE_HV },
	{ "exclude_idle", MEMBER_EXCLUDE_IDLE },
	{ "exclude_host", MEMBER_EXCLUDE_HOST },
	{ "exclude_guest", MEMBER_EXCLUDE_GUEST },
	{ "pinned", MEMBER_PINNED },
	{ "exclusive", MEMBER_EXCLUSIVE },
	{ "inherit", MEMBER_INHERIT },
	{ "enable_on_exec", MEMBER_ENABLE_ON_EXEC },
	{ "disabled", MEMBER_DISABLED },
	{ "enabled", MEMBER_ENABLED },
	{},
};

const struct named_bit branch_types[] = {
	{ "any", PERF_SAMPLE_BRANCH_ANY },
	{ "any_call", PERF_SAMPLE_BRANCH_ANY_CALL },
	{ "any_ret", PERF_SAMPLE_BRANCH_ANY_RETURN },
	{ "ind_call", PERF_SAMPLE_BRANCH_IND_CALL },
	{ "abort_tx", PERF_SAMPLE_BRANCH_ABORT_TX },
	{ "in_tx", PERF_SAMPLE_BRANCH_IN_TX },
	{ "no_tx", PERF_SAMPLE_BRANCH_NO_TX },
	{ "cond", PERF_SAMPLE_BRANCH_COND },
	{ "stack", PERF_SAMPLE_BRANCH_CALL_STACK },
	{ "ind_jmp", PERF_SAMPLE_BRANCH_IND_JUMP },
	{ "call", PERF_SAMPLE_BRANCH_CALL },
	{ "counter", BRANCH_COUNTERS },
	{},
};

const char *const source_names[NR_SOURCES] = {
	[SOURCE_NONE] = "",
	[SOURCE_RAW] = "cpu",
	[SOURCE_HARDWARE] = "hardware",
	[SOURCE_CACHE] = "hw_cache",
	[SOURCE_SOFTWARE] = "software",
	[SOURCE_BREAKPOINT] = "breakpoint",
	[SOURCE_MSR] = "msr",
	[SOURCE_CS_ETM] = "cs_etm",
};

/* A large server has some hundreds of PMUs. */
#define MAX_DEVICES 4096

/* The names of the sources from NR_SOURCES on. */
static const char *devices[MAX_DEVICES];

bool source_exists(u32 source)
{
	return source < NR_SOURCES + MAX_DEVICES && source_name(source);
}

const char *source_name(u32 source)
{
	return source < NR_SOURCES ? source_names[source] : devices[source - NR_SOURCES];
}

static u32 find_or_add_device(const char *name, int (*compare)(const char *, const char *))
{
	for (u32 i = 0; i < MAX_DEVICES; i++) {
		if (!devices[i])
			devices[i] = strdup(name);
		if (devices[i] && !compare(devices[i], name))
			return NR_SOURCES + i;
	}
	return SOURCE_NONE;
}

u32 source_of_device(const char *name)
{
	for (u32 source = SOURCE_RAW; source < NR_SOURCES; source++)
		if (!strcmp(source_names[source], name))
			return source;
	return find_or_add_device(name, strcmp);
}

u32 source_of_typed_device(const char *name)
{
	return find_or_add_device(name, strcasecmp);
}

/*
 * A cache event is called CACHE-OPERATION-RESULT, and perf has several spellings of each part. The
 * index of a row is the part's number in config.
 */
#define MAX_SPELLINGS 4

static const char *const caches[PERF_COUNT_HW_CACHE_MAX][MAX_SPELLINGS] = {
	{ "L1-dcache", "l1-d", "l1d", "L1-data" },
	{ "L1-icache", "l1-i", "l1i", "L1-instruction" },
	{ "LLC", "L2" },
	{ "dTLB", "d-tlb", "Data-TLB" },
	{ "iTLB", "i-tlb", "Instruction-TLB" },
	{ "branch", "bpu", "btb", "bpc" },
	{ "node" },
};

static const char *const operations[PERF_COUNT_HW_CACHE_OP_MAX][MAX_SPELLINGS] = {
	{ "load", "loads", "read" },
	{ "store", "stores", "write" },
	{ "prefetch", "prefetches", "speculative-read", "speculative-load" },
};

static const char *const results[PERF_COUNT_HW_CACHE_RESULT_MAX][MAX_SPELLINGS] = {
	{ "refs", "Reference", "ops", "access" },
	{ "misses", "miss" },
};

/* If *@name starts with this whole part, steps over it and the dash that joins it to the next. */
static bool take_spelling(const char **name, const char *spelling)
{
	size_t length = strlen(spelling);
	const char *end;

	if (strncasecmp(*name, spelling, length) != 0)
		return false;
	end = *name + length;
	if (end[0] == '-' && end[1])
		end++;
	else if (end[0])
		return false;
	*name = end;
	return true;
}

/* Steps over the part that *@name starts with, and returns its row in @table, or else -1. */
static int take_part(const char **name, const char *const table[][MAX_SPELLINGS], int rows)
{
	for (int row = 0; row < rows; row++)
		for (int i = 0; i < MAX_SPELLINGS && table[row][i]; i++)
			if (take_spelling(name, table[row][i]))
				return row;
	return -1;
}

static bool cache_event_find(const char *name, struct member *member)
{
	int cache = take_part(&name, caches, ARRAY_SIZE(caches));
	int op, result;

	if (cache < 0)
		return false;

	/* Both are optional, and perf takes them in either order. */
	op = take_part(&name, operations, ARRAY_SIZE(operations));
	result = take_part(&name, results, ARRAY_SIZE(results));
	if (op < 0)
		op = take_part(&name, operations, ARRAY_SIZE(operations));
	if (*name)
		return false;

	if (op < 0)
		op = PERF_COUNT_HW_CACHE_OP_READ;
	if (result < 0)
		result = PERF_COUNT_HW_CACHE_RESULT_ACCESS;
	member->source = SOURCE_CACHE;
	member->config = CACHE_CONFIG(cache, op, result);
	return true;
}

const struct named_event *named_event_find(const struct named_event *list, const char *name)
{
	for (; list->name; list++)
		if (!strcasecmp(list->name, name))
			return list;
	return NULL;
}

bool generic_event_find(const char *name, struct member *member)
{
	const struct named_event *event = named_event_find(generic_events, name);

	if (!event)
		event = named_event_find(libpfm_events, name);
	if (!event)
		return cache_event_find(name, member);
	member->source = event->source;
	member->config = event->config;
	return true;
}

/* Appends the name as perf list has it: LLC-load-misses for misses, and LLC-loads for accesses. */
static bool cache_event_name(struct text *text, u64 config)
{
	u64 cache = FIELD_GET(CACHE_CONFIG_CACHE, config);
	u64 op = FIELD_GET(CACHE_CONFIG_OP, config);
	u64 result = FIELD_GET(CACHE_CONFIG_RESULT, config);

	if (cache >= ARRAY_SIZE(caches) || op >= ARRAY_SIZE(operations) ||
	    result >= ARRAY_SIZE(results))
		return false;
	if (result == PERF_COUNT_HW_CACHE_RESULT_MISS)
		text_add(text, "%s-%s-misses", caches[cache][0], operations[op][0]);
	else
		text_add(text, "%s-%s", caches[cache][0], operations[op][1]);
	return true;
}

bool generic_event_name(struct text *text, const struct member *member)
{
	if (member->source == SOURCE_CACHE)
		return cache_event_name(text, member->config);
	for (const struct named_event *event = generic_events; event->name; event++) {
		if (event->source == member->source && event->config == member->config) {
			text_append(text, event->name);
			return true;
		}
	}
	return false;
}

struct member cache_event(int number)
{
	int result = number % PERF_COUNT_HW_CACHE_RESULT_MAX;
	int cache_and_op = number / PERF_COUNT_HW_CACHE_RESULT_MAX;
	int op = cache_and_op % PERF_COUNT_HW_CACHE_OP_MAX;
	int cache = cache_and_op / PERF_COUNT_HW_CACHE_OP_MAX;

	return (struct member)CACHE(CACHE_CONFIG(cache, op, result));
}
