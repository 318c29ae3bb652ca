// SPDX-License-Identifier: GPL-2.0-only
/*
 * Known defects in how the POWER drivers program a group. Each gives the exact value that the
 * driver writes, so that no other wrong value can pass for it.
 */
#include "model/power.h"
#include "model/power_defects.h"
#include "model/registers.h"

#define FAMILIES "power9 power10 power11"

/* The driver ORs in every member's bits, whether or not that member uses the field. */
static u64 merged(const struct register_field *field, const struct counted *counted)
{
	u64 value = 0;

	for (int i = 0; i < counted->count; i++)
		value |= field_asked(field, counted->words[i]) ?: field->idle;
	return value;
}

/* It checks all of config1, and programs only the low 18 bits. */
static u64 merged_low_bits(const struct register_field *field, const struct counted *counted)
{
	struct counted truncated = *counted;

	for (int i = 0; i < truncated.count; i++)
		truncated.words[i][WORD_CONFIG1] &= POWER10_THRESH_CMP;
	return merged(field, &truncated);
}

static bool threshold_overflows(const struct register_field *field, const struct counted *counted)
{
	for (int i = 0; field->word == WORD_CONFIG1 && i < counted->count; i++)
		if (field_needed(field, counted, i) &&
		    counted->words[i][WORD_CONFIG1] & ~POWER10_THRESH_CMP)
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
	return counted->count && counted->words[0][WORD_CODE] & POWER_EBB;
}

/* clang-format off */
#define REGISTER_DEFECT(variable, field_name, how, ...) \
	static bool variable##_misprograms(const struct pmu *pmu, const struct group *group, \
					   const struct solution *solution) \
	{ \
		return defect_spoils(&variable, pmu, group, solution); \
	} \
	const struct defect variable = { \
		.field = field_name, .writes = how, .misprograms = variable##_misprograms, \
		__VA_ARGS__ }

REGISTER_DEFECT(power_sdar_mode_merged, "sdar_mode", writes_merged,
		.name = "power-sdar-mode-merged",
		.text = "the members' sdar_mode values, or its default of 2, are ORed together",
		.families = FAMILIES,
		.reproducer = "{cpu/event=0x100fc,sdar_mode=1/,cpu/event=0x200fa,sdar_mode=2/}");

REGISTER_DEFECT(power_thresh_ctl_merged, "thresh_ctl", writes_merged,
		.name = "power-thresh-ctl-merged",
		.text = "a member without a threshold changes another's thresh_start and thresh_stop",
		.families = FAMILIES,
		.reproducer = "{r34340401e0,r41000100fc}");

REGISTER_DEFECT(power_thresh_cmp_merged, "thresh_cmp", writes_merged,
		.name = "power-thresh-cmp-merged",
		.text = "a member without a threshold changes another's thresh_cmp",
		.families = FAMILIES,
		.reproducer = "{cpu/event=0x34340401e0,thresh_cmp=1/,cpu/event=0x100fc,thresh_cmp=2/}");

REGISTER_DEFECT(power_cache_sel_merged, "cache_sel", writes_merged,
		.name = "power-cache-sel-merged",
		.text = "an L2/L3 event's cache_sel changes the L1 qualifier that other members use",
		.families = FAMILIES,
		.reproducer = "{r100fc,r347080}");

REGISTER_DEFECT(power10_thresh_cmp_wraps, "thresh_cmp", writes_wrapped,
		.name = "power10-thresh-cmp-wraps",
		.text = "a threshold above 262143 is checked as 261120, but programmed from its low 18 bits",
		.families = "power10 power11",
		.reproducer = "{cpu/config=0x35340401e0,config1=262144/}");

REGISTER_DEFECT(power10_ebb_loses_mmcr3, "reload source", writes_zero_for_ebb,
		.name = "power10-ebb-loses-mmcr3",
		.text = "an EBB event runs without its src_sel, invert_bit, src_mask and src_match",
		.families = "power10 power11",
		.reproducer = "{r801340000001c040:De}");
/* clang-format on */
