/* SPDX-License-Identifier: GPL-2.0-only */
/* What the rows for Intel's cores are written with. */
#ifndef PMU_LIB_X86_INTEL_ROWS_H
#define PMU_LIB_X86_INTEL_ROWS_H

#include "lib/x86/events.h"
#include "model/x86/defects.h"
#include "model/x86/intel.h"

#define INTEL_PMUS "skx icx spr gnr srf adl"

/* The kinds of core, of which a row names a set. */
enum intel_kind {
	SKX = 1 << 0,
	ICX = 1 << 1,
	SPR = 1 << 2,
	GNR = 1 << 3,
	SRF = 1 << 4,
	ADL_CORE = 1 << 5,
	ADL_ATOM = 1 << 6,

	GOLDEN_COVES = SPR | GNR | ADL_CORE,
	BIG_CORES = SKX | ICX | GOLDEN_COVES,
	ATOMS = SRF | ADL_ATOM,
	ALL_KINDS = BIG_CORES | ATOMS,
};

/* The kind whose rows are being listed. */
struct intel_rows {
	struct case_list *list;
	enum intel_kind kind;
	int counters; /* general ones */
};

/* Any general counter takes it. */
#define BRANCHES(...) RAW(0xc4, __VA_ARGS__)
#define SAMPLING .period = 100003
#define PRECISE(level) SAMPLING, .flags = FIELD_PREP(MEMBER_PRECISE, level)

/* Calls @list_kind for each kind of core that the PMU has. */
void for_intel_kinds(struct case_list *list, void (*list_kind)(const struct intel_rows *rows));

/* Adds a row if it is for this kind of core, with its core members on that kind's PMU. */
void add_intel_case(const struct intel_rows *rows, u32 kinds, const struct group_case *row,
		    const char *name);

/* clang-format off */
/* The usual shapes: with the same start, @bad is refused with EINVAL and @twin opens. */
#define AFTER(start, bad, twin, ...) \
	ROW(.refused = { start, bad }, .accepted = { start, twin }, .error = EINVAL, __VA_ARGS__)
#define ALONE(bad, twin, its_error) ROW(.refused = { bad }, .accepted = { twin }, .error = (its_error))
/* Exactly @count copies of @member fit. */
#define COPIES(count, member, ...) \
	ROW(.refused = { TIMES((count) + 1), member }, .accepted = { TIMES(count), member }, \
	    .error = EINVAL, .ordered = true, __VA_ARGS__)
/* clang-format on */

#endif
