/* SPDX-License-Identifier: GPL-2.0-only */
/* Intel's cores from Skylake on. They share their rules, and differ in features and in size. */
#ifndef PMU_MODEL_X86_INTEL_H
#define PMU_MODEL_X86_INTEL_H

#include "model/event_table.h"
#include "model/x86/x86.h"

/* Eight general counters, four fixed ones, and the eight fields of PERF_METRICS. */
#define INTEL_COUNTERS 20
#define GENERAL(count) GENMASK_ULL((count)-1, 0)
#define FIXED(number) LISTED_FIXED(number)
#define ALL_FIXED GENMASK_ULL(11, 8)
#define METRIC(number) BIT(12 + (number))

#define INTEL_ANY_THREAD BIT(21)
#define INTEL_IN_TX BIT(32)
#define INTEL_IN_TX_CP BIT(33)
#define INTEL_EVENT_UMASK GENMASK_ULL(15, 0)
/* The bits that make an event count something else. */
#define INTEL_MODIFIERS \
	(X86_EDGE | X86_INV | X86_CMASK | INTEL_ANY_THREAD | INTEL_IN_TX | INTEL_IN_TX_CP)

#define INTEL_INSTRUCTIONS 0xc0
#define INTEL_CYCLES 0x3c
#define INTEL_REF_CYCLES 0x13c
#define INTEL_MEM_LOADS 0x1cd
#define INTEL_MEM_LOADS_AUX 0x8203
/* No event has select 0, so Linux uses it to name a fixed counter, or a metric. */
#define INTEL_FIXED_CODE(number) (((number) + 1ULL) << 8)
#define INTEL_SLOTS INTEL_FIXED_CODE(3)
#define INTEL_METRIC_CODE(number) ((0x80ULL + (number)) << 8)

#define INTEL_TSX FEATURE(0)
#define INTEL_TOPDOWN FEATURE(1) /* the slots counter and PERF_METRICS */
#define INTEL_EXTENDED_PEBS FEATURE(2) /* any event on any counter can be precise */
#define INTEL_PDIST FEATURE(3) /* :ppp is the hardware's precise distribution */
#define INTEL_PDIST_ON_COUNTER_0 \
	FEATURE(4) /* and so that counter has no other precise instructions */
#define INTEL_LOADS_NEED_AUX FEATURE(5)
#define INTEL_ARCH_LBR FEATURE(6)
#define INTEL_BRANCH_COUNTERS FEATURE(7)
#define INTEL_ATOM FEATURE(8)
#define INTEL_HYBRID FEATURE(9)

enum intel_trait {
	/* The register that its config1 goes to. */
	USES_OFFCORE = 1 << 0,
	USES_FRONTEND = 1 << 1,
	USES_LOAD_LATENCY = 1 << 2,
	USES_LBR = 1 << 3,
	/* Only the first offcore register has the bit for it. */
	USES_OFFCORE_LATENCY = 1 << 4,
	HAS_RESERVED_BITS = 1 << 5,

	IS_TOPDOWN = 1 << 6, /* slots, or a metric */
	IS_METRIC = 1 << 7,
	IS_PLAIN = 1 << 8, /* no modifier is set, and neither config1 nor config2 */
	LED_BY_COUNTING_SLOTS = 1 << 9,
	NEEDS_AUX = 1 << 10,
	FOLLOWS_AUX = 1 << 11,

	PERIOD_TOO_SHORT = 1 << 12, /* for :ppp */
	NO_PEBS_FORM = 1 << 13,
	CHECKPOINT_TOO_OFTEN = 1 << 14,

	RECORDS_BRANCHES = 1 << 15, /* stays where a defect takes USES_LBR away */
	LOGS_COUNTS = 1 << 16, /* in the branch records */
	CANNOT_LOG = 1 << 17,
	GROUP_CANNOT_LOG = 1 << 18,
};

/* Of INPUT_TRAITS: what the member asks of the LBR's filter. */
#define LBR_SELECTION GENMASK_ULL(47, 32)

/* A register that some events share. A list of them ends with code 0. */
struct extra_register {
	u64 code;
	enum intel_trait register_used;
	u64 valid_bits;
};

/* The .details of a description. */
struct intel_core {
	const struct extra_register *extra_registers; /* the two for offcore come first */
	u32 pdist_counters; /* for :ppp */
	u32 pdist_instruction_counters;
};

void intel_derive(const struct pmu *pmu, const struct group *group, int index,
		  u64 inputs[NR_INPUTS]);

/* What is left of an event's @counters once it is precise, checkpointed or logged. */
u32 intel_usable(const struct pmu *core, const u64 inputs[NR_INPUTS], u32 counters);

extern const struct rule *const intel_rules[];
extern const struct field intel_fields[];
extern const char *const intel_edge_groups[], *const intel_rival_sets[];

extern const struct pmu skx_pmu, icx_pmu, spr_pmu, gnr_pmu, srf_pmu, adl_pmu;
extern const struct pmu skylake_pmu, cascadelake_pmu, icelake_pmu, tigerlake_pmu, rocketlake_pmu;
extern const struct pmu emeraldrapids_pmu, grandridge_pmu, gracemont_pmu, meteorlake_pmu;

#endif
