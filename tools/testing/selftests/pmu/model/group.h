/* SPDX-License-Identifier: GPL-2.0-only */
/* A group of events, and the answer that the kernel or the model gives to it. */
#ifndef PMU_MODEL_GROUP_H
#define PMU_MODEL_GROUP_H

#include <errno.h>
#include <linux/perf_event.h>

#include "model/text.h"

/* A set of members fits in a u64. */
#define GROUP_MAX_MEMBERS 64

/* What a member's config is a code of. */
enum source {
	SOURCE_NONE, /* ends a list of members */
	SOURCE_RAW,
	SOURCE_HARDWARE,
	SOURCE_CACHE,
	SOURCE_SOFTWARE,
	SOURCE_BREAKPOINT, /* a data write breakpoint; config is the address */
	SOURCE_MSR,
	SOURCE_CS_ETM,
	NR_SOURCES
};

enum member_flag {
	MEMBER_EXCLUDE_USER = 1 << 0,
	MEMBER_EXCLUDE_KERNEL = 1 << 1,
	MEMBER_EXCLUDE_HV = 1 << 2,
	MEMBER_EXCLUDE_IDLE = 1 << 3,
	MEMBER_EXCLUDE_HOST = 1 << 4,
	MEMBER_EXCLUDE_GUEST = 1 << 5,
	MEMBER_PINNED = 1 << 6,
	MEMBER_EXCLUSIVE = 1 << 7,
	MEMBER_INHERIT = 1 << 8,
	MEMBER_ENABLE_ON_EXEC = 1 << 9,
	MEMBER_FREQ = 1 << 10, /* period holds a frequency */
	/* Like perf, we open a leader stopped and its siblings ready. These two say otherwise. */
	MEMBER_DISABLED = 1 << 11,
	MEMBER_ENABLED = 1 << 12,
	MEMBER_PRECISE = 3 << 13, /* a field, which holds precise_ip */
	MEMBER_WRITE_BACKWARD = 1 << 15,
	MEMBER_OPAQUE = 1 << 29, /* its config is unknown: only its PMU was read */
	MEMBER_ATOM = 1 << 30, /* of a hybrid CPU's second core PMU, cpu_atom */
};

#define MEMBER_EXCLUDE_LEVELS (MEMBER_EXCLUDE_USER | MEMBER_EXCLUDE_KERNEL | MEMBER_EXCLUDE_HV)

/* No padding, and one layout on every architecture: the runner hands members to its guests. */
struct member {
	u64 config;
	u64 config1;
	u64 config2;
	u64 period;
	u32 source;
	u32 flags;
	u32 sample_type;
	u32 branch_filter; /* PERF_SAMPLE_BRANCH_*; any bit asks for a branch stack */
};

struct group {
	int count;
	bool cpu_wide;
	struct member members[GROUP_MAX_MEMBERS];
};

struct verdict {
	int opened; /* members that open before the first refusal */
	int error; /* errno of that refusal, or 0 */
};

/* Initialisers for members. Further fields may follow: RAW(0x1e, .flags = MEMBER_PINNED). */
#define MEMBER(kind, ...)                             \
	{                                             \
		.source = kind, .config = __VA_ARGS__ \
	}
#define RAW(...) MEMBER(SOURCE_RAW, __VA_ARGS__)
#define HARDWARE(...) MEMBER(SOURCE_HARDWARE, __VA_ARGS__)
#define CACHE(...) MEMBER(SOURCE_CACHE, __VA_ARGS__)
#define SOFTWARE(...) MEMBER(SOURCE_SOFTWARE, __VA_ARGS__)

/* In a list, so many of the next member: { TIMES(6), RAW(0xc0), RAW(0x3c) }. */
#define SOURCE_TIMES (~0U)
#define TIMES(count) MEMBER(SOURCE_TIMES, count)

#define CACHE_CONFIG(cache, op, result) ((cache) | (op) << 8 | (result) << 16)

/* Older headers lack these. */
#define SAMPLE_WEIGHT_STRUCT BIT(24)
#define BRANCH_HW_INDEX BIT(17)
#define BRANCH_COUNTERS BIT(19)

/* Whether the member is an event of the core PMU, and so competes for its counters. */
static inline bool member_is_core(const struct member *member)
{
	return member->source >= SOURCE_RAW && member->source <= SOURCE_CACHE;
}

static inline bool verdict_equal(struct verdict a, struct verdict b)
{
	return a.opened == b.opened && a.error == b.error;
}

bool member_equal(const struct member *a, const struct member *b);

bool group_uses_core(const struct group *group);

void group_copy(struct group *to, const struct group *from);
void group_add(struct group *group, struct member member);
void group_remove(struct group *group, int index);
void group_reverse(struct group *group);
void group_move_to_atom(struct group *group);

/* Fills @group from at most @max members of a list that SOURCE_NONE ends. */
void group_from_list(struct group *group, const struct member *list, int max);

const char *scope_name(bool cpu_wide);
const char *errno_name(int error);

/* Appends "every member opened" or "member 2 refused with EINVAL". */
const char *verdict_format(struct text *text, struct verdict verdict);
#define VERDICT_TEXT(verdict) verdict_format(TEXT(64), verdict)

#endif
