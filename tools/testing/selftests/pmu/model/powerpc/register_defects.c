// SPDX-License-Identifier: GPL-2.0-only
/*
 * Known defects in how the POWER drivers program a group. Each gives the exact value that the
 * driver writes, so that no other wrong value can pass for it.
 */
#include "model/powerpc/defects.h"
#include "model/powerpc/power.h"
#include "model/registers.h"

/* The driver ORs in every member's bits, whether or not that member uses the field. */
static u64 merged(const struct register_field *field, const struct counted *counted)
{
	u64 value = 0;

	for (int i = 0; i < counted->count; i++)
		value |= field_asked(field, counted->inputs[i]) ?: field->idle;
	return value;
}

/* It checks all of config1, and programs only the low 18 bits. */
static u64 merged_low_bits(const struct register_field *field, const struct counted *counted)
{
	struct counted truncated = *counted;

	for (int i = 0; i < truncated.count; i++)
		truncated.inputs[i][INPUT_CONFIG1] &= POWER10_THRESH_CMP;
	return merged(field, &truncated);
}

static bool threshold_overflows(const struct register_field *field, const struct counted *counted)
{
	for (int i = 0; field->rule_input == INPUT_CONFIG1 && i < counted->count; i++)
		if (field_needed(field, counted, i) &&
		    counted->inputs[i][INPUT_CONFIG1] & ~POWER10_THRESH_CMP)
			return true;
	return false;
}

static bool writes_merged(const struct register_field *field, const struct counted *counted,
			  u64 *value)
{
	*value = merged_low_bits(field, counted);
	return !field_cleared(field, counted) && !threshold_overflows(field, counted);
}

static bool writes_wrapped(const struct register_field *field, const struct counted *counted,
			   u64 *value)
{
	*value = merged_low_bits(field, counted);
	return threshold_overflows(field, counted);
}

/*
 * For an EBB group it restores the task's own MMCR3, which starts at 0, over the one it
 * computed.
 */
static bool writes_zero_for_ebb(const struct register_field *field, const struct counted *counted,
				u64 *value)
{
	(void)field;
	*value = 0;
	return counted->count && counted->inputs[0][INPUT_CODE] & POWER_EBB;
}

/* Whether two members want different things of the field, or one has bits there that it does not use. */
static bool compete(const struct register_field *field, const u64 a[NR_INPUTS],
		    const u64 b[NR_INPUTS])
{
	bool a_uses = match_holds(&field->users, a), b_uses = match_holds(&field->users, b);
	bool a_sets = a[field->rule_input] & field->from,
	     b_sets = b[field->rule_input] & field->from;

	if (field->idle)
		return (field_asked(field, a) ?: field->idle) !=
		       (field_asked(field, b) ?: field->idle);
	return (a_sets && !a_uses && (b_uses || b_sets)) || (b_sets && !b_uses && a_uses);
}

static bool refuses_rival(const struct register_field *field, const struct pmu *pmu,
			  const struct group *group, int index)
{
	u64 newest[NR_INPUTS], earlier[NR_INPUTS];

	member_inputs(pmu, group, index, newest);
	for (int i = 0; i < index; i++) {
		const struct member *member = &group->members[i];

		member_inputs(pmu, group, i, earlier);
		if (member_is_core(member) && !(i && member->flags & MEMBER_DISABLED) &&
		    compete(field, newest, earlier))
			return true;
	}
	return false;
}

/* Any threshold that the register cannot hold, whether or not it would wrap. */
static bool refuses_large(const struct register_field *field, const struct pmu *pmu,
			  const struct group *group, int index)
{
	(void)field;
	(void)pmu;
	return group->members[index].config1 > power10_threshold_held(~0ULL);
}

static bool refuses_ebb(const struct register_field *field, const struct pmu *pmu,
			const struct group *group, int index)
{
	u64 inputs[NR_INPUTS];

	member_inputs(pmu, group, index, inputs);
	return inputs[INPUT_CODE] & POWER_EBB && inputs[INPUT_CODE] & field->from;
}

/* clang-format off */
#define REGISTER_DEFECT(variable, field_name, how, refuses, ...) \
	static bool variable##_misprograms(const struct pmu *pmu, const struct group *group, \
					   const struct solution *solution) \
	{ \
		return defect_spoils(&variable, pmu, group, solution); \
	} \
	static bool variable##_may_refuse(const struct pmu *pmu, const struct group *group, \
					  int index) \
	{ \
		return member_is_core(&group->members[index]) && \
		       refuses(register_field_find(pmu, field_name), pmu, group, index); \
	} \
	const struct defect variable = { \
		.field = field_name, .writes = how, .misprograms = variable##_misprograms, \
		.may_refuse = variable##_may_refuse, __VA_ARGS__ }

REGISTER_DEFECT(power_sdar_mode_merged, "sdar_mode", writes_merged, refuses_rival,
		.name = "power-sdar-mode-merged",
		.text = "the members' sdar_mode values, or its default of 2, are ORed together",
		.reproducer = "{cpu/event=0x100fc,sdar_mode=1/,cpu/event=0x200fa,sdar_mode=2/}");

REGISTER_DEFECT(power_thresh_ctl_merged, "thresh_ctl", writes_merged, refuses_rival,
		.name = "power-thresh-ctl-merged",
		.text = "a member without a threshold changes another's thresh_start and thresh_stop",
		.reproducer = "{r34340101ec,r41000200fc}");

REGISTER_DEFECT(power_thresh_cmp_merged, "thresh_cmp", writes_merged, refuses_rival,
		.name = "power-thresh-cmp-merged",
		.text = "a member without a threshold changes another's thresh_cmp",
		.reproducer = "{cpu/event=0x34340101ec,thresh_cmp=1/,cpu/event=0x200fc,thresh_cmp=2/}");

REGISTER_DEFECT(power_cache_sel_merged, "cache_sel", writes_merged, refuses_rival,
		.name = "power-cache-sel-merged",
		.text = "an L2/L3 event's cache_sel changes the L1 qualifier that other members use",
		.reproducer = "{r1d054,r347080}");

REGISTER_DEFECT(power10_thresh_cmp_wraps, "thresh_cmp", writes_wrapped, refuses_large,
		.name = "power10-thresh-cmp-wraps",
		.text = "a threshold above 262143 is checked as 261120, but programmed from its low 18 bits",
		.reproducer = "{cpu/config=0x35340101ec,config1=262144/}");

REGISTER_DEFECT(power10_ebb_loses_mmcr3, "reload source", writes_zero_for_ebb, refuses_ebb,
		.name = "power10-ebb-loses-mmcr3",
		.text = "an EBB event runs without its src_sel, invert_bit, src_mask and src_match",
		.reproducer = "{r801340000001c040:De}");
/* clang-format on */
