// SPDX-License-Identifier: GPL-2.0-only
#include <string.h>

#include "lib/base/event.h"
#include "lib/base/imc_modes.h"
#include "lib/base/platform.h"

#define TRACE_PERIOD BIT(28)

/* Returns the errno of an event of that mode. These two modes leak nothing when they refuse one. */
static int try_mode(const char *device, u64 period)
{
	struct event event;

	event_init_opts(&event, 0, (int)device_type(device), device);
	event.attr.disabled = true;
	event.attr.sample_period = period;
	return event_try(&event, -1);
}

const char *imc_mode_is_closed(const char *device)
{
	int thread = try_mode("thread_imc", 0);
	int trace = try_mode("trace_imc", TRACE_PERIOD);
	bool is_busy;

	if (thread == EACCES || trace == EACCES)
		return "IMC's modes need CAP_PERFMON";

	if (!strcmp(device, "thread_imc"))
		is_busy = thread == EBUSY;
	else if (!strcmp(device, "trace_imc"))
		is_busy = trace == EBUSY;
	else /* The core's own mode would keep out both. */
		is_busy = (thread == EBUSY && !trace) || (trace == EBUSY && !thread);
	return is_busy ? "another user has events of another mode of IMC open" : NULL;
}
