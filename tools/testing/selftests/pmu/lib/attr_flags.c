// SPDX-License-Identifier: GPL-2.0-only
#include <endian.h>
#include <stddef.h>

#include "lib/attr_flags.h"
#include "lib/fixes.h"
#include "lib/running.h"
#include "model/release.h"

void attr_set_flag(struct perf_event_attr *attr, enum attr_flag flag)
{
	u8 *flags = (u8 *)attr + offsetof(struct perf_event_attr, read_format) + sizeof(u64);
	/* A big-endian compiler fills each byte of a bit field from the top. */
	int bit = htobe16(1) == 1 ? 7 - flag % 8 : flag % 8;

	flags[flag / 8] |= BIT(bit);
}

bool require_attr_flag(enum attr_flag flag, const char *reason)
{
	struct perf_event_attr attr = {
		.size = sizeof(attr),
		.type = PERF_TYPE_SOFTWARE,
		.config = PERF_COUNT_SW_DUMMY,
		.inherit = true,
		.exclude_kernel = true,
	};
	int fd;

	attr_set_flag(&attr, flag);
	fd = perf_event_open(&attr, 0, -1, -1);
	if (fd >= 0)
		close(fd);
	/* Where a release has the flag, its refusal is for the case to report. */
	if (fd >= 0 || release_has_fix(upstream_release(), "5.13"))
		return true;
	skip_case(reason);
	return false;
}
