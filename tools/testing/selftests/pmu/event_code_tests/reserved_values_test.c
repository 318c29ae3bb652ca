// SPDX-License-Identifier: GPL-2.0-only
/* Some values of sample_mode, thresh_start and thresh_stop are reserved, in use or not. */
#include "lib/powerpc/events.h"

static bool sample_mode_reserved(const struct case_list *list, int value)
{
	switch (value) {
	case 0x05:
	case 0x09:
	case 0x0d:
	case 0x19:
	case 0x1a:
	case 0x1d:
	case 0x1e:
		return true;
	case 0x0c:
		return cases_for(list, ON_POWER9);
	case 0x10:
		return cases_for(list, ON_POWER10);
	default:
		return (value & 3) == 3;
	}
}

static void add_value(struct case_list *list, const char *field, u64 mask, int value, bool reserved,
		      u64 in_use)
{
	u64 event = EVENT_ON(value % 4 + 1), bits = FIELD_PREP(mask, value);

	if (!reserved) {
		add_case(list, VALID(event | in_use | bits), "%s %#x is valid", field, value);
		return;
	}
	add_case(list, INVALID(event | in_use | bits, event | in_use), "%s %#x is reserved", field,
		 value);
	add_case(list,
		 ROW(.refused = { RAW(EVENT_ON(0)), RAW(event | bits) }, .error = EINVAL,
		     .accepted = { RAW(EVENT_ON(0)), RAW(event) }, .ordered = true,
		     .dependent = true),
		 "%s %#x is reserved on a sibling that does not use it", field, value);
}

static void list_cases(struct case_list *list)
{
	bool reserves = !cases_for(list, ON_ISAV3);

	for (int value = 0; value <= 0x1f; value++)
		add_value(list, "sample_mode", SAMPLE_MODE(0x1f), value,
			  reserves && sample_mode_reserved(list, value), MARK);
	for (int value = 0; value <= 0xf; value++) {
		add_value(list, "thresh_start", THRESH_START(0xf), value, reserves && value == 0xf,
			  THRESH_SEL(1));
		add_value(list, "thresh_stop", THRESH_STOP(0xf), value, reserves && value == 0xf,
			  THRESH_SEL(1));
	}
	add_case(list, VALID(EVENT_ON(1) | THRESH_SEL(1) | THRESH_START(7) | THRESH_STOP(0xe)),
		 "ones that straddle thresh_start and thresh_stop are valid");
}

CASES_MAIN(list_cases, FROM_POWER9)
