// SPDX-License-Identifier: GPL-2.0-only
/*
 * Where Intel's driver and the description differ. Most are differences from perf's own table, and
 * only the hardware can say which side is right.
 */
#include "model/solver.h"
#include "model/x86/defects.h"
#include "model/x86/intel.h"

static u64 event_of(const u64 inputs[NR_INPUTS])
{
	return inputs[INPUT_CODE] & INTEL_EVENT_UMASK;
}

static bool is_on_atom(const struct pmu *pmu, const struct member *member)
{
	return pmu_of(pmu, member)->features & INTEL_ATOM;
}

static bool is_gracemont(const struct pmu *pmu, const struct member *member)
{
	const struct intel_core *details = pmu_of(pmu, member)->details;

	return is_on_atom(pmu, member) && details->pdist_counters == BIT(0);
}

static void give(const struct pmu *pmu, const struct member *member, u64 inputs[NR_INPUTS],
		 u32 counters)
{
	inputs[INPUT_COUNTERS] = intel_usable(pmu_of(pmu, member), inputs, counters);
}

static void fixed_code_unknown(const struct pmu *pmu, const struct member *member,
			       u64 inputs[NR_INPUTS])
{
	if (inputs[INPUT_CODE] == INTEL_FIXED_CODE(1) ||
	    (inputs[INPUT_CODE] == INTEL_FIXED_CODE(0) && is_on_atom(pmu, member)))
		give(pmu, member, inputs, GENERAL(8));
}

static void precise_ref_cycles(const struct pmu *pmu, const struct member *member,
			       u64 inputs[NR_INPUTS])
{
	int level = FIELD_GET(MEMBER_PRECISE, member->flags);

	if (inputs[INPUT_COUNTERS] || inputs[INPUT_CODE] & X86_EVENT)
		return;
	if (level == 3 && is_gracemont(pmu, member))
		inputs[INPUT_COUNTERS] = BIT(0);
	else if (level && !(pmu->features & INTEL_EXTENDED_PEBS))
		inputs[INPUT_COUNTERS] = GENERAL(4);
}

static void total_cycles(const struct pmu *pmu, const struct member *member, u64 inputs[NR_INPUTS])
{
	if (event_of(inputs) == 0x1c0)
		give(pmu, member, inputs, BIT(1));
}

static void cycle_activity(const struct pmu *pmu, const struct member *member,
			   u64 inputs[NR_INPUTS])
{
	u64 event = event_of(inputs);

	if (!is_on_atom(pmu, member) && (event == 0x5a3 || event == 0x6a3 || event == 0xca3))
		give(pmu, member, inputs, GENERAL(8));
}

/* The driver's entry for load latency is only for precise events, and only without modifiers. */
static bool misses_entry(const struct member *member, const u64 inputs[NR_INPUTS])
{
	return inputs[INPUT_TRAITS] & USES_LOAD_LATENCY &&
	       (!(member->flags & MEMBER_PRECISE) || inputs[INPUT_CODE] & INTEL_MODIFIERS);
}

static void load_latency(const struct pmu *pmu, const struct member *member, u64 inputs[NR_INPUTS])
{
	if (misses_entry(member, inputs) && !is_on_atom(pmu, member))
		give(pmu, member, inputs, GENERAL(8));
}

static void atom_load_latency(const struct pmu *pmu, const struct member *member,
			      u64 inputs[NR_INPUTS])
{
	if (misses_entry(member, inputs) && is_on_atom(pmu, member))
		give(pmu, member, inputs, GENERAL(8));
}

static void store_latency(const struct pmu *pmu, const struct member *member, u64 inputs[NR_INPUTS])
{
	if (inputs[INPUT_CODE] == 0x6d0 && member->flags & MEMBER_PRECISE &&
	    is_on_atom(pmu, member))
		give(pmu, member, inputs, GENERAL(6));
}

static void offcore_bits(const struct pmu *pmu, const struct member *member, u64 inputs[NR_INPUTS])
{
	if (inputs[INPUT_TRAITS] & USES_OFFCORE && is_gracemont(pmu, member) &&
	    member->source == SOURCE_RAW && member->config1 >> 38)
		inputs[INPUT_TRAITS] |= HAS_RESERVED_BITS;
}

static void fixed_counter_logged(const struct pmu *pmu, const struct member *member,
				 u64 inputs[NR_INPUTS])
{
	(void)pmu;
	if (inputs[INPUT_TRAITS] & LOGS_COUNTS && inputs[INPUT_CODE] == INTEL_INSTRUCTIONS &&
	    FIELD_GET(MEMBER_PRECISE, member->flags) == 3)
		inputs[INPUT_COUNTERS] = FIXED(0);
}

static bool is_pdist_instructions(const u64 inputs[NR_INPUTS])
{
	return inputs[INPUT_CODE] == INTEL_INSTRUCTIONS &&
	       FIELD_GET(MEMBER_PRECISE, inputs[INPUT_FLAGS]) == 3;
}

static void pdist_takes_no_lbr(const struct pmu *pmu, const struct member *member,
			       u64 inputs[NR_INPUTS])
{
	if (is_pdist_instructions(inputs) && !is_on_atom(pmu, member))
		inputs[INPUT_TRAITS] &= ~(u64)USES_LBR;
}

/* Such an event takes a register that is free, and opens just the same if it is not. */
static bool pdist_ignores_holder(const struct pmu *pmu, const struct group *group, int index)
{
	struct solution solution;
	struct group sharing_less;
	u64 inputs[NR_INPUTS];
	bool changed = false;

	group_copy(&sharing_less, group);
	sharing_less.count = index + 1;
	for (int last = -1;; last = solution.verdict.opened, changed = true) {
		struct member *member;

		solve(pmu, &sharing_less, &solution);
		if (!solution.rule || solution.rule->kind != RULE_SHARED ||
		    solution.verdict.opened == last)
			return changed && !solution.rule;
		member = &sharing_less.members[solution.verdict.opened];
		member_inputs(pmu, &sharing_less, solution.verdict.opened, inputs);
		if (!is_on_atom(pmu, member) || FIELD_GET(MEMBER_PRECISE, member->flags) != 3 ||
		    !(is_pdist_instructions(inputs) || is_gracemont(pmu, member)))
			return false;
		member->branch_filter &= BRANCH_COUNTERS;
		member->config = is_pdist_instructions(inputs) ? INTEL_INSTRUCTIONS : INTEL_CYCLES;
		member->source = SOURCE_RAW;
	}
}

/* Whether the driver weighs member @earlier as it validates member @index. */
static bool competes(const struct pmu *pmu, const struct group *group, int earlier, int index,
		     u64 inputs[NR_INPUTS])
{
	member_inputs(pmu, group, earlier, inputs);
	return earlier == index || !(inputs[INPUT_FLAGS] & FLAG_HOLDS_NOTHING);
}

/* Each event takes the register that its code names if that is free, and only else the other. */
static bool offcore_first_fit(const struct pmu *pmu, const struct group *group, int index)
{
	u64 inputs[NR_INPUTS], values[2];
	bool taken[2] = {};

	for (int i = 0; i <= index; i++) {
		const struct intel_core *details = pmu_of(pmu, &group->members[i])->details;
		int at;

		if (!competes(pmu, group, i, index, inputs) ||
		    !(inputs[INPUT_TRAITS] & USES_OFFCORE))
			continue;
		at = event_of(inputs) != details->extra_registers[0].code;
		if (taken[at] && values[at] != inputs[INPUT_CONFIG1] &&
		    !(inputs[INPUT_TRAITS] & USES_OFFCORE_LATENCY))
			at = !at;
		if (taken[at] && values[at] != inputs[INPUT_CONFIG1])
			return true;
		taken[at] = true;
		values[at] = inputs[INPUT_CONFIG1];
	}
	return false;
}

/* The driver places events with equally many counters in their order, each on its lowest. */
static bool pdist_order(const struct pmu *pmu, const struct group *group, int index)
{
	bool loads_have_counter_0 = false;
	u64 inputs[NR_INPUTS];
	int instructions = 0;

	for (int i = 0; i <= index; i++) {
		if (!competes(pmu, group, i, index, inputs))
			continue;
		loads_have_counter_0 |= inputs[INPUT_COUNTERS] == GENERAL(2) &&
					inputs[INPUT_FLAGS] & MEMBER_PRECISE;
		if (inputs[INPUT_COUNTERS] == (FIXED(0) | BIT(0)) && ++instructions == 2)
			return loads_have_counter_0;
	}
	return false;
}

const struct defect intel_offcore_first_fit = {
	.name = "intel-offcore-first-fit",
	.text = "one offcore value takes both registers, and then a second value finds none",
	.reproducer =
		"{cpu/offcore_response_0,offcore_rsp=1/,cpu/offcore_response_1,offcore_rsp=1/,cpu/offcore_response_0,offcore_rsp=2/}",
	.triggers = offcore_first_fit,
	.error = EINVAL,
};

const struct defect intel_any_leader_passes = {
	.name = "intel-any-leader-passes",
	.text = "an event of another PMU passes for slots or mem-loads-aux, if its config is the same number",
};

const struct defect intel_fixed_code_unknown = {
	.name = "intel-fixed-code-unknown",
	.text = "perf's table has r200, and on an Atom r100, on a fixed counter; the driver uses the general ones",
	.reproducer = "{r200,r200}",
	.misreads = fixed_code_unknown,
};

const struct defect intel_precise_ref_cycles = {
	.name = "intel-precise-fixed-code",
	.text = "perf's table has r300 and its like on a fixed counter only; made precise, the driver uses a general one",
	.reproducer = "{cpu/r300,period=1000/ppp}",
	.misreads = precise_ref_cycles,
	.of_atom = true,
};

const struct defect skx_total_cycles_counters = {
	.name = "skx-total-cycles-counters",
	.text = "perf's table has INST_RETIRED.TOTAL_CYCLES_PS on counters 0, 2 and 3; the driver uses counter 1",
	.reproducer = "{ra8001c0,ra8001c0}",
	.misreads = total_cycles,
};

const struct defect intel_cycle_activity_counters = {
	.name = "intel-cycle-activity-counters",
	.text = "perf's table has CYCLE_ACTIVITY's three STALLS_*_MISS on counters 0-3; the driver uses 0-7",
	.reproducer = "{r60006a3,r60006a3,r60006a3,r60006a3,r60006a3}",
	.misreads = cycle_activity,
};

const struct defect intel_load_latency_counters = {
	.name = "intel-load-latency-counters",
	.text = "perf's table has load latency on counters 1-7; unless it is precise and bare, the driver uses 0-7",
	.reproducer = "{r1cd,r1cd,r1cd,r1cd,r1cd,r1cd,r1cd,r1cd}",
	.misreads = load_latency,
};

const struct defect atom_load_latency_counters = {
	.name = "atom-load-latency-counters",
	.text = "perf's table has load latency on counters 0-1; unless it is precise and bare, the driver uses all",
	.reproducer = "{r5d0,r5d0,r5d0}",
	.misreads = atom_load_latency,
	.of_atom = true,
};

#define STORES "cpu/r6d0,period=1000/p"

const struct defect crestmont_store_latency_counters = {
	.name = "crestmont-store-latency-counters",
	.text = "perf's table has store latency on counters 0-7; when it is precise, the driver uses 0-5",
	.reproducer = "{" STORES "," STORES "," STORES "," STORES "," STORES "," STORES "," STORES
		      "}",
	.misreads = store_latency,
	.of_atom = true,
};

const struct defect gracemont_offcore_bits = {
	.name = "gracemont-offcore-bits",
	.text = "mainline's table has offcore_rsp values with bits above 37; the driver refuses them",
	.reproducer = "{cpu/r1b7,offcore_rsp=0x1000000010000/}",
	.misreads = offcore_bits,
	.hides = "offcore_latency",
	.of_atom = true,
};

const struct defect gracemont_pdist_order = {
	.name = "gracemont-pdist-order",
	.text = "load latency takes counter 0 though 1 is free, and a second instructions:ppp then finds none",
	.reproducer = "{cpu/r5d0,period=1000/p,cpu/rc0,period=1000/ppp,cpu/rc0,period=1000/ppp}",
	.triggers = pdist_order,
	.error = EINVAL,
	.of_atom = true,
};

const struct defect gnr_fixed_counter_logged = {
	.name = "gnr-fixed-counter-logged",
	.text = "branch records log counters 0-3 only; the driver logs instructions:ppp, on fixed counter 0",
	.reproducer = "{cpu/rc0,period=1000,branch_type=any,branch_type=counter/ppp}",
	.misreads = fixed_counter_logged,
};

const struct defect intel_pdist_takes_no_lbr = {
	.name = "intel-pdist-takes-no-lbr",
	.text = "the LBR has one filter; the driver lets instructions:ppp and another event each have their own",
	.reproducer =
		"{cpu/rc0,period=1000,branch_type=any/ppp,cpu/rc4,period=1000,branch_type=any_ret/}",
	.misreads = pdist_takes_no_lbr,
};

const struct defect atom_pdist_ignores_holder = {
	.name = "atom-pdist-ignores-holder",
	.text = "a :ppp event opens though an earlier member has its shared register, with another value",
	.reproducer =
		"{cpu/rc4,period=1000,branch_type=any_ret/,cpu/rc0,period=1000,branch_type=any/ppp}",
	.triggers = pdist_ignores_holder,
	.of_atom = true,
};

/* uncore_counters_test finds it: no description covers the uncore. */
const struct defect adl_arb_occupancy_counters = {
	.name = "adl-arb-occupancy-counters",
	.text = "perf's table has event 0x85 of uncore_arb on counter 0; the driver uses 0-1",
};
