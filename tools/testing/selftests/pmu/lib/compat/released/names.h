/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Names that programs of earlier releases use. The makefiles put this before every program, so it
 * includes nothing. New code does not use it.
 */
#ifndef PMU_RELEASED_NAMES_H
#define PMU_RELEASED_NAMES_H

#define BITS(low, high) GENMASK_ULL(high, low)
#define FACT_BRANCH_STACK FLAG_BRANCH_STACK
#define FACT_CPU_WIDE FLAG_CPU_WIDE
#define FACT_INHERIT_DIFFERS FLAG_INHERIT_DIFFERS
#define FACT_MEANINGLESS FLAG_MEANINGLESS
#define FACT_PERIOD FLAG_PERIOD
#define FACT_PMU_FULL FLAG_PMU_FULL
#define FACT_SAMPLE_TYPE FLAG_SAMPLE_TYPE
#define FACT_SIBLING FLAG_SIBLING
#define FACT_UNSUPPORTED FLAG_UNSUPPORTED
#define FIELD_PUT FIELD_PREP
#define MATCH_MAX_TERMS MATCH_MAX_TESTS
#define NR_WORDS NR_INPUTS
#define TERM_LIST BITS_IN_LIST
#define TERM_RANGE BITS_IN_RANGE
#define WORD_BRANCH_FILTER INPUT_BRANCH_FILTER
#define WORD_CODE INPUT_CODE
#define WORD_CODE_VS_LEADER INPUT_CODE_VS_LEADER
#define WORD_CONFIG1 INPUT_CONFIG1
#define WORD_FACTS INPUT_FLAGS
#define WORD_LEADER_FLAGS INPUT_LEADER_FLAGS
#define WORD_SOURCE INPUT_SOURCE
#define departures relaxations
#define fact derived_flag
#define member_words member_inputs
#define strikes triggers
#define term bit_test
#define term_holds bit_test_holds
#define terms bit_tests
#define word rule_input
#define words inputs
#define hex_format(text, value) text_add(text, "%llx", (u64)(value))
#define random_one_in(random, n) (!random_below(random, n))

struct case_table;

/* clang-format off */
#define CASE_TABLE(function, pmu_names) \
	static const struct case_table this_table = { __FILE__, pmu_names, function }; \
	static const struct case_table *const this_entry \
		__attribute__((used, section("case_tables"))) = &this_table
/* clang-format on */

const struct case_table *const *case_tables(int *count);

/* Stands in for the main() that a program with CASE_TABLE() lacks. */
int case_table_main(void);

#endif
