// SPDX-License-Identifier: GPL-2.0-only
/* The rates here are those of the stand-ins in the runner's devices/ directory. */
#include <err.h>
#include <stdlib.h>
#include <unistd.h>

#include "lib/base/settings.h"
#include "lib/cpus.h"
#include "lib/settable.h"
#include "model/powerpc/platform_pmus.h"

/* The device tree makes these two files the counters at offsets 0x8 and 0x20. */
#define NEST_FIRST_COUNTER "/sys/kernel/debug/powerpc/imc/imc_cmd_0"
#define NEST_SECOND_COUNTER "/sys/kernel/debug/powerpc/imc/imc_mode_0"
#define NEST_SECOND_OFFSET 0x20

#define THREAD_GROUPS_PER_CORE 2
#define TIMEBASE_MHZ 512

static void set_or_exit(const char *path, u64 value)
{
	if (!set_in_guest(path, value))
		err(EXIT_FAILURE, "cannot write to %s", path);
}

static u64 count_at_offset(u64 offset, u64 ticks)
{
	return ticks * (offset / sizeof(u64) + 1);
}

static void set_hypervisor_clock(u64 ticks)
{
	set_or_exit(HYPERVISOR_SHIM "ticks", ticks);
}

static u64 hv_24x7_count(const struct member *member, u64 ticks)
{
	u64 count = count_at_offset(FIELD_GET(HV_24X7_OFFSET, member->config), ticks);

	if (FIELD_GET(HV_24X7_DOMAIN, member->config) == DOMAIN_CHIP)
		return count;
	return count * THREAD_GROUPS_PER_CORE;
}

static u64 hv_gpci_count(const struct member *member, u64 ticks)
{
	return count_at_offset(FIELD_GET(HV_GPCI_OFFSET, member->config1), ticks);
}

/* The VPA has ticks of the timebase, and the driver gives nanoseconds. */
static u64 vpa_count(const struct member *member, u64 ticks)
{
	return ticks * member->config * 1000 / TIMEBASE_MHZ;
}

static void set_nest_clock(u64 ticks)
{
	set_or_exit(NEST_FIRST_COUNTER, count_at_offset(sizeof(u64), ticks));
	set_or_exit(NEST_SECOND_COUNTER, count_at_offset(NEST_SECOND_OFFSET, ticks));
}

static u64 nest_count(const struct member *member, u64 ticks)
{
	return count_at_offset(member->config, ticks);
}

#define ON_SHIM .clock = HYPERVISOR_SHIM "ticks", .set_clock = set_hypervisor_clock
#define BY_HYPERCALL .running = HYPERVISOR_SHIM "running", .failing = HYPERVISOR_SHIM "failing"

static const struct settable settables[] = {
	{ "hv_24x7", ON_SHIM, .count_of = hv_24x7_count, BY_HYPERCALL },
	{ "hv_gpci", ON_SHIM, .count_of = hv_gpci_count, BY_HYPERCALL },
	{ "vpa_pmu", ON_SHIM, .count_of = vpa_count },
	{ "nest_mcs0_imc", .clock = NEST_FIRST_COUNTER, .set_clock = set_nest_clock,
	  .count_of = nest_count },
};

const struct settable *settable_for(const char *device)
{
	for (size_t i = 0; settings()->guest && i < ARRAY_SIZE(settables); i++)
		if (pattern_listed(settables[i].devices, device) &&
		    !access(settables[i].clock, W_OK))
			return &settables[i];
	return NULL;
}

void advance_clock(const struct settable *settable, u64 ticks)
{
	static u64 now;

	now += ticks;
	settable->set_clock(now);
}

void let_clock_run(const struct settable *settable, bool running)
{
	if (settable->running)
		set_or_exit(settable->running, running);
}

void let_calls_fail(const struct settable *settable, bool failing)
{
	set_or_exit(settable->failing, failing);
}
