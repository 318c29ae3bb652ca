/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A scenario takes a group through some steps, such as a fork, and checks what it counts. It needs
 * no description of the PMU. Its function is given a group of three members that is not open yet,
 * and is called for each of these mixes of events, both per task and CPU-wide:
 *
 *	hardware leader		instructions, page faults, cycles
 *	software leader		page faults, cycles, instructions
 *	software only		page faults, minor page faults, page faults
 *
 * Each call is one KTAP case. Without a core PMU that counts instructions, only the last mix runs.
 */
#ifndef PMU_LIB_SCENARIO_H
#define PMU_LIB_SCENARIO_H

#include "lib/running.h"
#include "lib/work.h"
#include "model/any_pmu.h"

#define INSTRUCTIONS HARDWARE(PERF_COUNT_HW_INSTRUCTIONS)
#define PAGE_FAULTS SOFTWARE(PERF_COUNT_SW_PAGE_FAULTS)

/* These are masks of the group's members, as the functions of lib/counting.h take them. */
#define NONE 0
#define LEADER BIT(0)
#define SECOND BIT(1)
#define THIRD BIT(2)
#define ALL (LEADER | SECOND | THIRD)
#define FOURTH BIT(3) /* one that joins later */

/* These flags limit how and where a scenario is tried. */
enum scenario_trait {
	EVERY_WAY = 0,
	PER_TASK = 1 << 0, /* only per task */
	CPU_WIDE = 1 << 1, /* only CPU-wide */
	HARDWARE_ONLY = 1 << 2, /* only with the hardware leader */
	SOFTWARE_ONLY = 1 << 3, /* only with software events */
	SAMPLES = 1 << 4, /* only where the leader can take samples */
	IN_GUEST = 1 << 5, /* only in the runner's guests, as it may change or harm the machine */
	ONE_MIX = 1 << 6, /* only with the first mix that applies, as it is slow */
	INHERITS = 1 << 7, /* it forks with an inherited group, which old kernels may refuse */
	COPIES_COUNT = 1 << 8, /* several copies of a hardware leader must count at once */
	USER_ONLY_SAMPLES = 1 << 9, /* with SAMPLES: the leader takes them with exclude_kernel */
};

struct scenario {
	const char *name;
	/* It may change the group. It returns false after a fail_case() or a skip_case(). */
	bool (*check)(struct group *group);
	enum scenario_trait traits;
};

/* A check can use these. They are empty when it starts, and are closed or ended after it. */
#define NR_SESSIONS 6
extern struct session sessions[NR_SESSIONS];
extern struct worker worker;

/* Runs and reports every case of these scenarios, and exits. */
_Noreturn void run_scenarios(const struct scenario *scenarios, size_t count);

/* Defines main() for an array of scenarios, so it takes no semicolon. */
#define SCENARIOS_MAIN(scenarios)                                \
	int main(void)                                           \
	{                                                        \
		run_scenarios(scenarios, ARRAY_SIZE(scenarios)); \
	}

/* Adds @flags to every member of the group. */
void group_set_flags(struct group *group, u32 flags);

/* Makes the case an XFAIL if @defect @showed, and otherwise an XPASS. Returns true. */
bool known_defect(const struct defect *defect, bool showed);

/*
 * Like fail_case(), for what an interrupt or a busy machine can cause too, such as a count that is
 * too high. The check is run again, and the case fails only if all of eight tries end this way.
 * Outside the runner's guests a CPU-wide case then skips, since other tasks add to its counts.
 */
__printf(2, 3) bool fail_case_if_repeated(const struct group *group, const char *format, ...);

/*
 * Checks that a system call gave the @wanted errno, where 0 is success. If it did not, this fails
 * the case with a message that names the @call, and returns false.
 */
bool expect_errno(const struct group *group, const char *call, int error, int wanted);

#endif
