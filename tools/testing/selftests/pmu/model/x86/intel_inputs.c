// SPDX-License-Identifier: GPL-2.0-only
/* What an event needs of an Intel core: its counters, its shared registers and its company. */
#include "model/x86/intel.h"

#define SHORTEST_PDIST_PERIOD 128

/* An overflow aborts the transaction, which takes the count back to before the overflow. */
#define SHORTEST_CHECKPOINTED_PERIOD 0x7fffffff

#define OFFCORE_AVERAGE_LATENCY BIT(63)
#define LOGGING_COUNTERS 4

/* The events by which Linux samples cycles precisely where PEBS has no such event. */
#define CYCLES_BY_INSTRUCTIONS 0x108000c0
#define CYCLES_BY_PREC_DIST 0x108001c0

/* The branches that a filter can keep, and its two further switches. */
enum lbr_selection {
	LBR_CONDITIONAL = 1 << 0,
	LBR_CALL = 1 << 1,
	LBR_INDIRECT_CALL = 1 << 2,
	LBR_RETURN = 1 << 3,
	LBR_INDIRECT_JUMP = 1 << 4,
	LBR_JUMP = 1 << 5,
	LBR_FAR = 1 << 6,
	LBR_USER = 1 << 7,
	LBR_KERNEL = 1 << 8,
	LBR_AS_STACK = 1 << 9,
	LBR_WITHOUT_INFO = 1 << 10,
};

static bool is_event(const struct member *member, u64 code)
{
	return member->source == SOURCE_RAW && (member->config & INTEL_EVENT_UMASK) == code;
}

static int precise_level(const u64 inputs[NR_INPUTS])
{
	return FIELD_GET(MEMBER_PRECISE, inputs[INPUT_FLAGS]);
}

static bool is_alias(const struct pmu *core, u64 code)
{
	for (const struct alias *alias = core->aliases; alias->name; alias++)
		if (alias->code == code)
			return true;
	return false;
}

/* The one counter that a code with select 0 names, or 0. */
static u32 named_counter(const struct pmu *core, u64 code)
{
	for (int i = 0; i < 8; i++) {
		if ((code & INTEL_EVENT_UMASK) == INTEL_METRIC_CODE(i))
			return METRIC(i) & pmu_present(core);
		if (code == INTEL_FIXED_CODE(i) && (i == 2 || core->features & INTEL_EXTENDED_PEBS))
			return FIXED(i) & ALL_FIXED & pmu_present(core);
	}
	return 0;
}

/* The fixed counter that counts the same as a general one would, or 0. */
static u32 equivalent_counter(const struct pmu *core, u64 code)
{
	if (code == INTEL_INSTRUCTIONS)
		return FIXED(0);
	if (code == INTEL_CYCLES)
		return FIXED(1);
	return code == core->hardware_codes[PERF_COUNT_HW_REF_CPU_CYCLES] ? FIXED(2) : 0;
}

/* What to expect of an event select that perf's table lacks. */
static u32 usual_counters(const struct pmu *core, u8 select)
{
	bool low_four = select && (select < 0x90 || select >> 4 == 0xd) && select != 0x2e &&
			select != INTEL_CYCLES;

	return GENERAL(core->features & INTEL_PDIST_ON_COUNTER_0 && low_four ? 4 : 8);
}

/*
 * With SMT off in the firmware, a Skylake thread gets its sibling's four counters too. perf's table
 * is for SMT on. The events of retired loads and stores, and of the front end, stay on the first four.
 */
static u32 with_sibling_counters(const struct pmu *core, u8 select, u32 counters)
{
	bool stays_low = (select >= 0xd0 && select <= 0xd2) || select == 0xcd || select == 0xc6;

	if (core->features & INTEL_EXTENDED_PEBS || counters != GENERAL(4) || stays_low)
		return counters;
	return GENERAL(8);
}

static u32 event_counters(const struct pmu *pmu, const struct member *member, u64 inputs[NR_INPUTS])
{
	const struct pmu *core = pmu_of(pmu, member);
	u64 code = inputs[INPUT_CODE] & ~INTEL_ANY_THREAD;
	const struct extra_register *offcore =
		((const struct intel_core *)core->details)->extra_registers;
	u32 counters = named_counter(core, code);
	bool listed;

	if (counters)
		return counters;
	if (precise_level(inputs) && code == INTEL_CYCLES &&
	    !(core->features & INTEL_EXTENDED_PEBS))
		code = precise_level(inputs) == 3 ? CYCLES_BY_PREC_DIST : CYCLES_BY_INSTRUCTIONS;
	/* Of an offcore event's two codes, the table has the first. */
	if ((code & INTEL_EVENT_UMASK) == offcore[1].code)
		code = field_replace(code, INTEL_EVENT_UMASK, offcore[0].code);
	counters = event_table_counters(pmu->events, code, member->flags & MEMBER_ATOM, &listed);
	if (member->source == SOURCE_RAW && !listed && !is_alias(core, code))
		inputs[INPUT_FLAGS] |= FLAG_UNDESCRIBED;
	counters = counters & LISTED_GENERAL ?: usual_counters(core, code);
	return with_sibling_counters(core, code, counters) | equivalent_counter(core, code);
}

u32 intel_usable(const struct pmu *core, const u64 inputs[NR_INPUTS], u32 counters)
{
	const struct intel_core *details = core->details;
	u64 code = inputs[INPUT_CODE];

	if (precise_level(inputs) && !(core->features & INTEL_EXTENDED_PEBS))
		counters &= GENERAL(4);
	else if (precise_level(inputs) == 3 && code == INTEL_INSTRUCTIONS)
		counters &= details->pdist_instruction_counters;
	else if (precise_level(inputs) && core->features & INTEL_PDIST_ON_COUNTER_0 &&
		 (code & (X86_EVENT | INTEL_MODIFIERS)) == INTEL_INSTRUCTIONS)
		counters &= GENERAL(8) & ~BIT(0);
	if (precise_level(inputs) == 3 && code != INTEL_INSTRUCTIONS &&
	    core->features & INTEL_PDIST)
		counters &= details->pdist_counters;
	if (code & INTEL_IN_TX_CP)
		counters &= BIT(2);
	if (inputs[INPUT_TRAITS] & LOGS_COUNTS)
		counters &= GENERAL(LOGGING_COUNTERS);
	return counters & pmu_present(core);
}

static u64 register_traits(const struct pmu *core, const struct member *member,
			   u64 inputs[NR_INPUTS])
{
	const struct extra_register *extra =
		((const struct intel_core *)core->details)->extra_registers;

	while (extra->code && extra->code != (inputs[INPUT_CODE] & INTEL_EVENT_UMASK))
		extra++;
	if (!extra->code || member->source == SOURCE_HARDWARE)
		return 0;
	/* Each such cache event has a value of its own, but releases of Linux differ in which. */
	if (member->source == SOURCE_CACHE) {
		inputs[INPUT_CONFIG1] = BIT(62) | member->config;
		inputs[INPUT_FLAGS] |= FLAG_UNDESCRIBED;
		return extra->register_used;
	}
	return extra->register_used |
	       (member->config1 & ~extra->valid_bits ? HAS_RESERVED_BITS : 0) |
	       (member->config1 & OFFCORE_AVERAGE_LATENCY ? USES_OFFCORE_LATENCY : 0);
}

static u64 topdown_traits(const struct pmu *core, const struct group *group, int index,
			  u64 inputs[NR_INPUTS])
{
	const struct member *member = &group->members[index], *leader = &group->members[0];
	bool is_metric = named_counter(core, inputs[INPUT_CODE]) >= METRIC(0);
	u64 traits = IS_TOPDOWN | (is_metric ? IS_METRIC : 0);

	if (!(core->features & INTEL_TOPDOWN) || !(is_metric || is_event(member, INTEL_SLOTS)))
		return 0;
	/* Newer kernels give a meaning to that bit of config1. */
	if (is_metric ? member->config >> 16 &&
				!(member->config & (INTEL_MODIFIERS | X86_PIN_CONTROL)) :
			member->config1 == 1)
		inputs[INPUT_FLAGS] |= FLAG_UNDESCRIBED;
	if (!(member->config & (INTEL_MODIFIERS | X86_PIN_CONTROL)) && !member->config1 &&
	    !member->config2)
		traits |= IS_PLAIN;
	return traits |
	       (is_event(leader, INTEL_SLOTS) && !leader->period ? LED_BY_COUNTING_SLOTS : 0);
}

static u64 sampling_traits(const struct pmu *core, const struct group *group, int index,
			   const u64 inputs[NR_INPUTS])
{
	const struct member *member = &group->members[index];
	u64 code = inputs[INPUT_CODE], traits = 0;

	if (core->features & INTEL_PDIST && precise_level(inputs) == 3 &&
	    !(member->flags & MEMBER_FREQ) && member->period < SHORTEST_PDIST_PERIOD)
		traits |= PERIOD_TOO_SHORT;
	if (!(core->features & INTEL_EXTENDED_PEBS) && code & INTEL_MODIFIERS &&
	    code != CYCLES_BY_INSTRUCTIONS && code != CYCLES_BY_PREC_DIST)
		traits |= NO_PEBS_FORM;
	if (member->period && member->period < SHORTEST_CHECKPOINTED_PERIOD)
		traits |= CHECKPOINT_TOO_OFTEN;
	if (!(core->features & INTEL_LOADS_NEED_AUX) || !is_event(member, INTEL_MEM_LOADS) ||
	    !(member->sample_type & PERF_SAMPLE_DATA_SRC))
		return traits;
	for (int i = 0; i < index; i++)
		traits |= is_event(&group->members[i], INTEL_MEM_LOADS_AUX) ? FOLLOWS_AUX : 0;
	return traits | NEEDS_AUX;
}

/* An event that is only read in a sample, or only logged, needs no records of its own. */
static bool records_branches(const struct member *member)
{
	return member->branch_filter & ~(PERF_SAMPLE_BRANCH_PLM_ALL | BRANCH_COUNTERS) &&
	       (member->period || !(member->sample_type & PERF_SAMPLE_READ));
}

static u64 lbr_selection(const struct pmu *core, const struct member *member)
{
	static const u32 selects[][2] = {
		{ PERF_SAMPLE_BRANCH_USER, LBR_USER },
		{ PERF_SAMPLE_BRANCH_KERNEL, LBR_KERNEL },
		{ PERF_SAMPLE_BRANCH_ANY, LBR_USER - 1 },
		{ PERF_SAMPLE_BRANCH_ANY_CALL, LBR_CALL | LBR_INDIRECT_CALL | LBR_FAR },
		{ PERF_SAMPLE_BRANCH_ANY_RETURN, LBR_RETURN | LBR_FAR },
		{ PERF_SAMPLE_BRANCH_IND_CALL, LBR_INDIRECT_CALL },
		{ PERF_SAMPLE_BRANCH_COND, LBR_CONDITIONAL },
		{ PERF_SAMPLE_BRANCH_CALL_STACK,
		  LBR_CALL | LBR_INDIRECT_CALL | LBR_RETURN | LBR_AS_STACK },
		{ PERF_SAMPLE_BRANCH_IND_JUMP, LBR_INDIRECT_JUMP },
		{ PERF_SAMPLE_BRANCH_CALL, LBR_CALL },
	};
	u32 filter = member->branch_filter, selection = 0;

	/* A filter that names no level has the event's. */
	if (!(filter & PERF_SAMPLE_BRANCH_PLM_ALL))
		filter |= (member->flags & MEMBER_EXCLUDE_USER ? 0 : PERF_SAMPLE_BRANCH_USER) |
			  (member->flags & MEMBER_EXCLUDE_KERNEL ? 0 : PERF_SAMPLE_BRANCH_KERNEL);
	for (size_t i = 0; i < ARRAY_SIZE(selects); i++)
		selection |= filter & selects[i][0] ? selects[i][1] : 0;
	if (!(core->features & INTEL_ARCH_LBR) && filter & PERF_SAMPLE_BRANCH_NO_CYCLES &&
	    filter & PERF_SAMPLE_BRANCH_NO_FLAGS)
		selection |= LBR_WITHOUT_INFO;
	return selection;
}

static u64 branch_traits(const struct pmu *core, const struct group *group, int index)
{
	const struct member *member = &group->members[index];
	u64 traits = 0;
	int logged = 0;

	if (records_branches(member))
		traits = RECORDS_BRANCHES | USES_LBR |
			 FIELD_PREP(LBR_SELECTION, lbr_selection(core, member));
	if (!(member->branch_filter & BRANCH_COUNTERS))
		return traits;
	if (!(core->features & INTEL_BRANCH_COUNTERS) || member->config & ~INTEL_EVENT_UMASK)
		traits |= CANNOT_LOG;
	for (int i = 0; i <= index; i++) {
		logged += !!(group->members[i].branch_filter & BRANCH_COUNTERS);
		traits |= group->members[i].branch_filter & PERF_SAMPLE_BRANCH_CALL_STACK ?
				  GROUP_CANNOT_LOG :
				  0;
	}
	if (logged > LOGGING_COUNTERS || !records_branches(&group->members[0]))
		traits |= GROUP_CANNOT_LOG;
	return traits | LOGS_COUNTS;
}

void intel_derive(const struct pmu *pmu, const struct group *group, int index,
		  u64 inputs[NR_INPUTS])
{
	const struct member *member = &group->members[index];
	const struct pmu *core = pmu_of(pmu, member);

	/* The hardware never sees the other bits. */
	inputs[INPUT_CODE] &= INTEL_EVENT_UMASK | INTEL_MODIFIERS;
	if (!(core->features & INTEL_TSX))
		inputs[INPUT_CODE] &= ~(INTEL_IN_TX | INTEL_IN_TX_CP);
	/*
	 * Counting both threads ended with Skylake. A period of 1 moves branches to the trace store.
	 * Releases of Linux differ on a hybrid's node events.
	 */
	if ((inputs[INPUT_CODE] & INTEL_ANY_THREAD && core->features & INTEL_EXTENDED_PEBS) ||
	    member->period == 1 ||
	    (pmu->atom && member->source == SOURCE_CACHE &&
	     (u8)member->config == PERF_COUNT_HW_CACHE_NODE))
		inputs[INPUT_FLAGS] |= FLAG_UNDESCRIBED;
	inputs[INPUT_TRAITS] = register_traits(core, member, inputs) |
			       topdown_traits(core, group, index, inputs) |
			       sampling_traits(core, group, index, inputs) |
			       branch_traits(core, group, index);
	inputs[INPUT_COUNTERS] = intel_usable(core, inputs, event_counters(pmu, member, inputs));
}
