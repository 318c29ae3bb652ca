/* SPDX-License-Identifier: GPL-2.0-only */
/* The laws about counts are made of these steps. Each that returns false has ended the case. */
#ifndef PMU_LIB_COUNT_STEPS_H
#define PMU_LIB_COUNT_STEPS_H

#include "lib/counting_device.h"
#include "lib/scenario.h"

/* On a settable clock, one step of time is this many ticks. */
#define STEP_TICKS BIT(20)

/* This is the PMU under test. */
extern const struct counting_device *counted_pmu;

/* Passes one step of time. */
void pass_time(void);

/* These make groups in the PMU's scope. */
struct group alone(struct member event);
struct group pair_of(struct member leader, struct member sibling);

/* Returns the event after this one in the PMU's list, or the first after the last. */
struct member next_event(struct member event);

/* Returns whether only one copy of an event counts at a time, as under QEMU for RISC-V. */
bool has_no_second_copy(const struct counting_device *pmu);

/*
 * Returns an event that counts the same, beside this one. Where a copy would not, we are in one of
 * the runner's guests, whose cycles each have one instruction.
 */
struct member copy_of(struct member event);

/* Returns whether these could run as one group, and so can run at the same time in any groups. */
bool can_run_beside(const struct group *group, struct member event);

/* These open a group that is read whole through its leader. The second enables it too. */
bool open_group(struct session *session, const struct group *group);
bool start_group(struct session *session, const struct group *group);

/* Gets one member's count from a read of the whole group. */
bool read_count(const struct session *session, int index, u64 *count);

/*
 * Looks for a known defect that would break the law in progress. If there is one, the case is its
 * XPASS. It excuses only a wrong count, so a law calls blame_suspect() before it reports one.
 */
void suspect_known_bug(const struct group *group, enum symptom symptom);
void blame_suspect(void);
void clear_suspect(void);

#endif
