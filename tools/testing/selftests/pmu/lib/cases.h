/* SPDX-License-Identifier: GPL-2.0-only */
/* Test cases as rows of literal expectations. A program of rows ends with CASES_MAIN(). */
#ifndef PMU_LIB_CASES_H
#define PMU_LIB_CASES_H

#include "model/group.h"

/* In a row's list. With TIMES(), its group can have more. */
#define CASE_MAX_MEMBERS 34

enum case_scope {
	BOTH_SCOPES,
	PER_TASK_ONLY,
	CPU_WIDE_ONLY,
};

struct group_case {
	const char *name;
	const char *pmus; /* narrows the table's list */

	/* The last member of this group gets .error. Empty if the row only accepts. */
	struct member refused[CASE_MAX_MEMBERS];
	int error;

	/* Its twin, which differs only in what the row is about. */
	struct member accepted[CASE_MAX_MEMBERS];

	enum case_scope scope;
	bool twin_per_task; /* what the twin differs in is its scope */
	bool ordered; /* the groups are not also tried in reverse */
	bool dependent; /* not every member of .refused can open alone */
	const char *defect; /* the known defect that this row shows */
	bool inapplicable; /* to this machine, so it is left out */
};

/* The usual shapes of a row, for add_case(). */
/* clang-format off */
#define ROW(...) (&(const struct group_case){ __VA_ARGS__ })
#define CONFLICT(leader, sibling, twin) \
	ROW(.refused = { RAW(leader), RAW(sibling) }, .error = EINVAL, \
	    .accepted = { RAW(leader), RAW(twin) })
#define COMPATIBLE(leader, sibling) ROW(.accepted = { RAW(leader), RAW(sibling) })
#define INVALID(code, twin) \
	ROW(.refused = { RAW(code) }, .error = EINVAL, .accepted = { RAW(twin) })
#define VALID(code) ROW(.accepted = { RAW(code) })
/* clang-format on */

/* Receives the rows of a table. */
struct case_list {
	const char *pmus; /* those present; rows for others are left out */
	void (*visit)(struct case_list *list, const struct group_case *row, const char *name);
	void *context;
};

struct case_table {
	const char *file;
	const char *pmus;
	void (*list_cases)(struct case_list *list);
};

/* clang-format off */
#define CASES_MAIN(list_cases, pmus) \
	int main(void) { verify_table(&(struct case_table){ __FILE__, pmus, list_cases }); }
/* clang-format on */

/* Whether the rows being listed are for one of @pmus. */
bool cases_for(const struct case_list *list, const char *pmus);

__printf(3, 4) void add_case(struct case_list *list, const struct group_case *row,
			     const char *name_format, ...);
void add_cases(struct case_list *list, const struct group_case *rows, size_t count);

static inline bool case_has_scope(const struct group_case *row, bool cpu_wide)
{
	return row->scope != (cpu_wide ? PER_TASK_ONLY : CPU_WIDE_ONLY);
}

/* One thing that a row says about one group. */
struct claim {
	struct group group;
	struct verdict verdict;
};

/* Calls @check on each claim that the row makes in a scope, until it returns false. */
bool case_claims(const struct group_case *row, bool cpu_wide,
		 bool (*check)(const struct claim *claim, void *context), void *context);

/* Asks the kernel about every row of the table, reports, and exits. */
_Noreturn void verify_table(const struct case_table *table);

#endif
