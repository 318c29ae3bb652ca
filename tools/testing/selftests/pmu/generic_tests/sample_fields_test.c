// SPDX-License-Identifier: GPL-2.0-only
/*
 * This takes a group's samples with each PERF_SAMPLE_* field that the PMU accepts, first alone and
 * then all together. Each record must be exactly as long as its fields. Where the work tells what a
 * field must hold, it is checked: the ids, the task, the time, the instruction, the data address,
 * the period, the callchain, the registers and the stack.
 *
 * A field of the wrong size makes perf misread all that follows it. A wrong value blames the wrong
 * code, or gives it the wrong weight. And drivers fill in most fields on paths of their own, which
 * no other test runs.
 */
#include <sched.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "lib/base/clock.h"
#include "lib/base/platform.h"
#include "lib/base/power_cpu.h"
#include "lib/base/settings.h"
#include "lib/counting.h"
#include "lib/report.h"
#include "lib/sample.h"
#include "lib/traced_work.h"

/* The bits of the stack pointer and the program counter, from each asm/perf_regs.h. */
#if defined(__powerpc__)
#define REGISTER_MASK (BIT(1) | BIT(32))
#elif defined(__x86_64__) || defined(__i386__)
#define REGISTER_MASK (BIT(7) | BIT(8))
#elif defined(__aarch64__)
#define REGISTER_MASK (BIT(31) | BIT(32))
#elif defined(__riscv)
#define REGISTER_MASK (BIT(0) | BIT(2))
#else
#define REGISTER_MASK 0 /* the kernel then refuses the registers, and we follow no frames */
#endif

/* A sample has them in the order of those bits. */
#ifdef __riscv
enum {
	PROGRAM_COUNTER,
	STACK_POINTER,
	NR_REGISTERS
};
#else
enum {
	STACK_POINTER,
	PROGRAM_COUNTER,
	NR_REGISTERS
};
#endif

/* The work's frame and its caller's together take less than this. */
#define STACK_BYTES 1024

#define SAMPLES_PER_UNIT 8

/* Any size but 0 asks for AUX data. */
#define AUX_BYTES 4096

/* Every kernel and PMU that we support has these. */
#define BASIC_FIELDS (GENMASK_ULL(10, 0) | PERF_SAMPLE_IDENTIFIER)

/* These are right in every sample. The others tell of the work, which some samples miss. */
#define EXACT_FIELDS                                                                      \
	(PERF_SAMPLE_TIME | PERF_SAMPLE_ID | PERF_SAMPLE_PERIOD | PERF_SAMPLE_STREAM_ID | \
	 PERF_SAMPLE_IDENTIFIER)

static struct session *const session = sessions;

/* What is known of the samples that are being taken. */
static struct {
	u64 fields;
	struct perf_event_attr attr; /* the leader's */
	u64 id;
	double started, ended;
	struct work_trace work;
} taking;

static bool is_in_work(u64 address)
{
	return address >= taking.work.code_start && address < taking.work.code_end;
}

static bool has_word(struct words words, u64 wanted)
{
	for (size_t i = 0; i < words.count; i++)
		if (words.at[i] == wanted)
			return true;
	return false;
}

static bool leader_is_hardware(void)
{
	return member_is_core(&session->open.members[0]);
}

static bool ip_fits(const struct sample *sample)
{
	return is_in_work(sample->ip);
}

static bool task_fits(const struct sample *sample)
{
	return sample->pid == (u32)getpid() && sample->tid == sample->pid;
}

static bool time_fits(const struct sample *sample)
{
	double seconds = (double)sample->time / 1e9;

	return seconds >= taking.started && seconds <= taking.ended;
}

/* An instruction has no data address, but a page fault has. */
static bool address_fits(const struct sample *sample)
{
	return leader_is_hardware() || (sample->address >= taking.work.pages_start &&
					sample->address < taking.work.pages_end);
}

static bool reading_fits(const struct sample *sample)
{
	return sample->reading.nr == (u64)session->open.count &&
	       sample->reading.members[0].id == taking.id && sample->reading.members[0].count;
}

static bool callchain_fits(const struct sample *sample)
{
	struct words chain = sample->callchain;

	if (chain.count < 2 || chain.at[0] != PERF_CONTEXT_USER || !is_in_work(chain.at[1]))
		return false;
	return !REGISTER_MASK || has_word(chain, taking.work.return_address);
}

static bool id_fits(const struct sample *sample)
{
	return sample->id == taking.id;
}

static bool cpu_fits(const struct sample *sample)
{
	return sample->cpu == (u32)sched_getcpu();
}

static bool period_fits(const struct sample *sample)
{
	return sample->period == taking.attr.sample_period;
}

static bool stream_id_fits(const struct sample *sample)
{
	return sample->stream_id == taking.id;
}

static bool registers_fit(struct words registers)
{
	return registers.count == NR_REGISTERS && is_in_work(registers.at[PROGRAM_COUNTER]) &&
	       taking.work.stack - registers.at[STACK_POINTER] < STACK_BYTES;
}

static bool user_registers_fit(const struct sample *sample)
{
	return registers_fit(sample->user_registers);
}

static bool interrupt_registers_fit(const struct sample *sample)
{
	return registers_fit(sample->interrupt_registers);
}

/* On a 32-bit machine the word may lie across two of the dump's. */
static bool stack_fits(const struct sample *sample)
{
	const u64 word = WORD_ON_STACK;

	return sample->user_stack.count &&
	       memmem(sample->user_stack.at, sample->user_stack.count * sizeof(u64), &word,
		      sizeof(word));
}

static bool identifier_fits(const struct sample *sample)
{
	return sample->identifier == taking.id;
}

/* It is 0 where the kernel cannot tell. */
static bool code_page_size_fits(const struct sample *sample)
{
	return sample->code_page_size % getpagesize() == 0;
}

static const struct sample_field {
	u64 bit;
	const char *name;
	bool (*fits)(const struct sample *sample); /* NULL if any value may be right */
} fields[] = {
	{ PERF_SAMPLE_IP, "IP", ip_fits },
	{ PERF_SAMPLE_TID, "TID", task_fits },
	{ PERF_SAMPLE_TIME, "TIME", time_fits },
	{ PERF_SAMPLE_ADDR, "ADDR", address_fits },
	{ PERF_SAMPLE_READ, "READ", reading_fits },
	{ PERF_SAMPLE_CALLCHAIN, "CALLCHAIN", callchain_fits },
	{ PERF_SAMPLE_ID, "ID", id_fits },
	{ PERF_SAMPLE_CPU, "CPU", cpu_fits },
	{ PERF_SAMPLE_PERIOD, "PERIOD", period_fits },
	{ PERF_SAMPLE_STREAM_ID, "STREAM_ID", stream_id_fits },
	{ PERF_SAMPLE_RAW, "RAW", NULL },
	{ PERF_SAMPLE_BRANCH_STACK, "BRANCH_STACK", NULL },
	{ PERF_SAMPLE_REGS_USER, "REGS_USER", user_registers_fit },
	{ PERF_SAMPLE_STACK_USER, "STACK_USER", stack_fits },
	{ PERF_SAMPLE_WEIGHT, "WEIGHT", NULL },
	{ PERF_SAMPLE_DATA_SRC, "DATA_SRC", NULL },
	{ PERF_SAMPLE_IDENTIFIER, "IDENTIFIER", identifier_fits },
	{ PERF_SAMPLE_TRANSACTION, "TRANSACTION", NULL },
	{ PERF_SAMPLE_REGS_INTR, "REGS_INTR", interrupt_registers_fit },
	{ PERF_SAMPLE_PHYS_ADDR, "PHYS_ADDR", NULL },
	{ SAMPLE_AUX, "AUX", NULL },
	{ SAMPLE_CGROUP, "CGROUP", NULL },
	{ SAMPLE_DATA_PAGE_SIZE, "DATA_PAGE_SIZE", NULL },
	{ SAMPLE_CODE_PAGE_SIZE, "CODE_PAGE_SIZE", code_page_size_fits },
	{ SAMPLE_WEIGHT_STRUCT, "WEIGHT_STRUCT", NULL },
};

static void ask_for_fields(struct perf_event_attr *attr, int index)
{
	/* The members of a group must agree on their clock. */
	attr->use_clockid = true;
	attr->clockid = CLOCK_MONOTONIC;
	if (index)
		return;
	attr->read_format = FORMAT_WHOLE_GROUP;
	attr->sample_type = taking.fields;
	/* The kernel's part of a callchain needs privilege, even if the event never samples there. */
	attr->exclude_callchain_kernel = attr->exclude_kernel;
	if (taking.fields & PERF_SAMPLE_BRANCH_STACK)
		attr->branch_sample_type = PERF_SAMPLE_BRANCH_ANY | PERF_SAMPLE_BRANCH_USER;
	if (taking.fields & PERF_SAMPLE_REGS_USER)
		attr->sample_regs_user = REGISTER_MASK;
	if (taking.fields & PERF_SAMPLE_REGS_INTR)
		attr->sample_regs_intr = REGISTER_MASK;
	if (taking.fields & PERF_SAMPLE_STACK_USER)
		attr->sample_stack_user = STACK_BYTES;
	taking.attr = *attr;
}

/* The leader samples only in user space, where we know what runs. */
static void make_leader_sample(struct group *group)
{
	struct member *leader = &group->members[0];

	leader->period = count_per_unit(leader) / SAMPLES_PER_UNIT;
	if (member_is_core(leader))
		leader->period *= TRACED_INSTRUCTION_UNITS;
	leader->flags |= MEMBER_EXCLUDE_KERNEL | MEMBER_EXCLUDE_HV;
	session->adjust = ask_for_fields;
}

/* A kernel may lack a field, a PMU may not have it, and some need privilege. */
static bool is_accepted(const struct group *group, u64 wanted)
{
	int error;

	if (!(wanted & ~BASIC_FIELDS))
		return true;
	taking.fields = wanted;
	session_close(session);
	error = session_ask(session, group).error;
	return error != EINVAL && error != EOPNOTSUPP && error != EACCES && error != EPERM;
}

static bool start_sampling(const struct group *group, u64 wanted)
{
	taking.fields = wanted;
	if (!group_open(session, group) || !member_map(session, 0) ||
	    !member_ioctl(session, 0, PERF_EVENT_IOC_ID, (unsigned long)&taking.id))
		return false;
	taking.started = seconds_now();
	member_enable(session, 0, true);
	return true;
}

static int fewest_fitting(const struct sample_field *field, int nr_samples)
{
	return field->bit & EXACT_FIELDS ? nr_samples : nr_samples / 2 + 1;
}

/* Samples a unit of work with the @wanted fields. */
static bool samples_fit(const struct group *group, u64 wanted)
{
	int nr_samples = 0, nr_fitting[ARRAY_SIZE(fields)] = {};
	struct sample sample;

	if (!start_sampling(group, wanted))
		return false;
	do_traced_work(&taking.work);
	member_enable(session, 0, false);
	taking.ended = seconds_now();

	for (; sample_next(session, &taking.attr, &sample); nr_samples++)
		for (size_t i = 0; i < ARRAY_SIZE(fields); i++)
			if (!(wanted & fields[i].bit) || !fields[i].fits || fields[i].fits(&sample))
				nr_fitting[i]++;
	if (case_has_reason_to_stop())
		return false;
	if (!nr_samples && wanted & PERF_SAMPLE_DATA_SRC && leader_is_hardware() && power_pvr())
		blame_failures_on(&perf_data_source_drops_samples);
	if (!nr_samples)
		return fail_case(group, "with sample_type %#llx, it took no sample", wanted);
	for (size_t i = 0; i < ARRAY_SIZE(fields); i++)
		if (nr_fitting[i] < fewest_fitting(&fields[i], nr_samples))
			return fail_case_if_repeated(
				group,
				"with sample_type %#llx, PERF_SAMPLE_%s fits the work in %d of %d samples",
				wanted, fields[i].name, nr_fitting[i], nr_samples);
	return true;
}

static bool is_left_out(const struct sample_field *field)
{
	/* It has a known defect, and so a case of its own. */
	if (field->bit == PERF_SAMPLE_DATA_SRC)
		return true;
	if (field->bit != PERF_SAMPLE_BRANCH_STACK)
		return false;
	if (!leader_is_hardware())
		return true;
	if (!power_pvr() || settings()->guest)
		return false;
	report_note(
		UNCHECKED_LINE
		"PERF_SAMPLE_BRANCH_STACK is not asked for, as POWER's driver may leave its filter on the CPU");
	return true;
}

static bool each_field_alone(struct group *group)
{
	make_leader_sample(group);
	for (const struct sample_field *field = fields; field < fields + ARRAY_SIZE(fields);
	     field++) {
		if (is_left_out(field))
			continue;
		if (!is_accepted(group, field->bit))
			report_note(UNCHECKED_LINE
				    "the kernel refuses PERF_SAMPLE_%s for %s events",
				    field->name, leader_is_hardware() ? "hardware" : "software");
		else if (!samples_fit(group, field->bit))
			return false;
	}
	return true;
}

static bool all_fields_together(struct group *group)
{
	u64 accepted = 0;

	make_leader_sample(group);
	for (const struct sample_field *field = fields; field < fields + ARRAY_SIZE(fields);
	     field++)
		if (!is_left_out(field) && is_accepted(group, accepted | field->bit))
			accepted |= field->bit;
	return samples_fit(group, accepted);
}

static bool data_source(struct group *group)
{
	make_leader_sample(group);
	return samples_fit(group, PERF_SAMPLE_DATA_SRC | PERF_SAMPLE_IDENTIFIER);
}

/* A context switch happens in the kernel, so its callchain has a part there, and then ours. */
static bool callchain_starts_in_kernel(struct group *group)
{
	struct sample sample;
	struct words chain;

	group->members[0] = (struct member)SOFTWARE(PERF_COUNT_SW_CONTEXT_SWITCHES, .period = 1,
						    .flags = MEMBER_EXCLUDE_USER);
	session->adjust = ask_for_fields;
	if (!group_permitted(group) || !start_sampling(group, PERF_SAMPLE_CALLCHAIN))
		return false;
	usleep(1000);
	member_enable(session, 0, false);
	if (!sample_next(session, &taking.attr, &sample))
		return fail_case_if_repeated(group, "it took no sample as the task slept");
	chain = sample.callchain;
	if (chain.count < 2 || chain.at[0] != PERF_CONTEXT_KERNEL ||
	    chain.at[1] >= PERF_CONTEXT_MAX)
		return fail_case_at_once(group, "its callchain does not start in the kernel");
	if (!has_word(chain, PERF_CONTEXT_USER))
		return fail_case_at_once(group, "its callchain does not go on in user space");
	return true;
}

static void ask_for_aux_data(struct perf_event_attr *attr, int index)
{
	if (index) {
		attr->sample_type = SAMPLE_AUX;
		attr->aux_sample_size = AUX_BYTES;
	}
}

/* A member takes its AUX data from its leader, which must be a tracer such as Intel PT. */
static bool aux_data_needs_tracer(struct group *group)
{
	if (!group_open(session, group))
		return false;
	session_close(session);
	session->adjust = ask_for_aux_data;
	return expect_errno(group, "a sibling with aux_sample_size",
			    session_ask(session, group).error, EINVAL);
}

static const struct scenario scenarios[] = {
	{ "each sample field parses, and fits the work", each_field_alone,
	  SAMPLES | USER_ONLY_SAMPLES | PER_TASK },
	{ "all sample fields together parse, and fit the work", all_fields_together,
	  SAMPLES | USER_ONLY_SAMPLES },
	{ "samples come with PERF_SAMPLE_DATA_SRC too", data_source,
	  SAMPLES | USER_ONLY_SAMPLES | PER_TASK },
	{ "a callchain from the kernel goes on in user space", callchain_starts_in_kernel,
	  SOFTWARE_ONLY | PER_TASK },
	{ "a member cannot sample AUX data from a leader that has none", aux_data_needs_tracer,
	  SOFTWARE_ONLY | PER_TASK },
};

SCENARIOS_MAIN(scenarios)
