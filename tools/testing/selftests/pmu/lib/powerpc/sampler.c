// SPDX-License-Identifier: GPL-2.0-only
/* This file makes one member of a group take samples, and decodes the registers in them. */
#include <string.h>

#include "lib/base/platform.h"
#include "lib/base/power_cpu.h"
#include "lib/base/ring.h"
#include "lib/other_users.h"
#include "lib/powerpc/events.h"
#include "lib/powerpc/sampler.h"
#include "lib/report.h"
#include "lib/sample_rate.h"
#include "lib/work.h"
#include "model/powerpc/power.h"

/* This is PERF_REG_POWERPC_MMCRA, which only PowerPC's headers have. */
#define FIRST_REGISTER_BIT 44

/* The driver may move these codes to other counters, but not with an ifm value added. */
#define FIXED_INSTRUCTIONS (PMC5_INSTRUCTIONS | IFM(1))
#define FIXED_CYCLES (PMC6_CYCLES | IFM(1))

/* These are in the order of their bits in sample_regs_intr, and so of their values in a sample. */
static const enum power_register sampled[] = { MMCRA, MMCR0, MMCR1, MMCR2, MMCR3 };

const char samples_locked_down[] = "the kernel is locked down, and keeps registers out of samples";

static const struct pmu *model;
static int nr_sampled; /* how many of sampled[] the PMU has; 0 if samples do not work */
static int sampling_member; /* the sampler of the group that is being opened */

/* This is the session's .adjust. */
static void ask_for_registers(struct perf_event_attr *attr, int index)
{
	if (index != sampling_member)
		return;
	attr->freq = false;
	attr->sample_period = SAMPLER_PERIOD;
	attr->sample_type = PERF_SAMPLE_REGS_INTR | (attr->sample_type & PERF_SAMPLE_BRANCH_STACK);
	attr->sample_regs_intr = (BIT(nr_sampled) - 1) << FIRST_REGISTER_BIT;
}

const char *sampler_setup(const struct pmu *pmu)
{
	static const struct group trial = { .count = 1, .members = { RAW(PMC5_INSTRUCTIONS) } };
	struct session session = { .adjust = ask_for_registers };
	bool has_mmcr3 = pmu->registers && pmu->registers->names[MMCR3];
	const char *reason = no_sampling();
	int error;

	if (reason)
		return reason;
	model = pmu;
	nr_sampled = ARRAY_SIZE(sampled);
	if (!has_mmcr3)
		nr_sampled--;
	error = session_ask(&session, &trial).error;
	session_close(&session);
	if (!error)
		return NULL;
	nr_sampled = 0;
	/* Only a security module refuses what we could open without the registers. */
	if (error == EPERM || error == EACCES)
		return samples_locked_down;
	return "this kernel does not put the control registers in samples";
}

/* Returns whether a member is sure to overflow while we run instructions in user space. */
static bool can_sample(const struct member *member)
{
	u64 code = member->config & ~IFM(3);

	if (member->flags & (MEMBER_EXCLUDE_USER | MEMBER_DISABLED))
		return false;
	if (member->source == SOURCE_HARDWARE)
		return member->config == PERF_COUNT_HW_INSTRUCTIONS;
	if (member->source != SOURCE_RAW)
		return false;
	if (code == PMC5_INSTRUCTIONS || (code & ~PMC(0xf)) == ANY_PMC_INSTRUCTIONS)
		return true;
	/* Plain PMC6_CYCLES will not do: QEMU does not count every alternative that it has. */
	return member->config == FIXED_CYCLES;
}

int sampler_of(const struct group *group)
{
	if (!nr_sampled)
		return -1;
	for (int i = 0; i < group->count; i++)
		if (can_sample(&group->members[i]))
			return i;
	return -1;
}

void sampler_add(struct group *group)
{
	static const u64 codes[] = { FIXED_INSTRUCTIONS, ANY_PMC_INSTRUCTIONS, FIXED_CYCLES };
	/* A sibling must agree with its leader on inherit. */
	u32 flags = group->members[0].flags & MEMBER_INHERIT;

	if (!nr_sampled || sampler_of(group) >= 0)
		return;
	for (size_t i = 0; i < ARRAY_SIZE(codes); i++) {
		group_add(group, (struct member)RAW(codes[i], .flags = flags));
		if (!model_verdict(model, group).error)
			return;
		group->count--;
	}
}

bool sampler_start(struct session *session, const struct group *group)
{
	sampling_member = sampler_of(group);
	session->adjust = ask_for_registers;
	/* The kernel maps no buffer for an inherited event that may be on any CPU. */
	session->on_one_cpu = sampling_member >= 0;
	if (!group_open(session, group))
		return false;
	if (sampling_member >= 0 && !member_map(session, sampling_member))
		return false;
	member_enable(session, 0, true);
	return true;
}

/*
 * Decodes a sample, which holds a branch stack if one was asked for, and then the registers. It
 * returns false if it has no registers, as when an event that excludes the kernel skids into it.
 */
static bool decode_sample(const struct record *record, bool has_branches,
			  struct registers *registers, struct branch_stack *branches)
{
	const u64 *next = record->data;

	if (has_branches) {
		/* The modulo keeps us inside the record, whatever the kernel has written. */
		u64 nr = *next % ARRAY_SIZE(branches->entries);

		if (branches) {
			memcpy(branches, next, sizeof(*branches));
			branches->nr = nr;
		}
		next += 1 + nr * sizeof(struct perf_branch_entry) / sizeof(u64);
	}
	if (*next++ == PERF_SAMPLE_REGS_ABI_NONE)
		return false;
	registers->known = 0;
	for (int i = 0; i < nr_sampled; i++) {
		registers->values[sampled[i]] = *next++;
		registers->known |= BIT(sampled[i]);
	}
	/*
	 * The overflow has frozen the counters and turned the alert off, so undo that. Had these
	 * two bits been wrong before, there would have been no sample.
	 */
	registers->values[MMCR0] &= ~MMCR0_FROZEN;
	registers->values[MMCR0] |= MMCR0_ALERT_ENABLED;
	return true;
}

/* Takes one record from the buffer. Returns true if there was one, and it had the registers. */
static bool take_sample(const struct session *session, struct registers *registers,
			struct branch_stack *branches)
{
	const struct group *group = &session->open;
	static struct record record;

	if (!ring_next(session->ring, &record) || record.header.type != PERF_RECORD_SAMPLE)
		return false;
	return decode_sample(&record, group->members[sampler_of(group)].branch_filter, registers,
			     branches);
}

bool sampler_next(const struct session *session, struct registers *registers,
		  struct branch_stack *branches)
{
	const struct group *group = &session->open;
	double until = poll_deadline();

	while (!take_sample(session, registers, branches)) {
		if (!still_in_time(until))
			return fail_case(group, "member %d took no sample, with a period of %d",
					 sampler_of(group) + 1, SAMPLER_PERIOD);
		/* Look several times in each period. */
		run_instructions(SAMPLER_PERIOD / 4);
	}
	return true;
}

bool sampler_read(const struct session *session, struct registers *registers,
		  struct branch_stack *branches)
{
	ring_discard(session->ring);
	return sampler_next(session, registers, branches);
}

void require_branch_samples(const struct pmu *pmu)
{
	const char *no_samples = sampler_setup(pmu);
	const char *user;

	if (!pmu->registers)
		report_skip_all("this driver has no branch filters");
	if (no_samples == samples_locked_down)
		block_cases(pmu->family, "%s", no_samples);
	else if (no_samples)
		skip_cases(no_samples);
	/* The known defects would leave our filters on another user's events. */
	user = other_pmu_user();
	if (user)
		block_cases(pmu->family, "%s", user);
}
