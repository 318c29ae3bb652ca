// SPDX-License-Identifier: GPL-2.0-only
#include <string.h>

#include "lib/base/event.h"
#include "lib/base/imc_modes.h"
#include "lib/base/platform.h"

#define TRACE_PERIOD BIT(28)

static const char other_user[] = "another user has events of another mode of IMC open";

/* Returns the errno of an event of thread_imc or trace_imc. They leak nothing when they refuse one. */
static int try_mode(const char *device)
{
	struct event event;

	event_init_opts(&event, 0, (int)device_type(device), device);
	event.attr.disabled = true;
	event.attr.sample_period = strcmp(device, "trace_imc") ? 0 : TRACE_PERIOD;
	return event_try(&event, -1);
}

const char *imc_mode_is_closed(const char *device)
{
	int error = try_mode(device);

	if (error == EACCES)
		return "IMC's modes need CAP_PERFMON";
	return error == EBUSY ? other_user : NULL;
}

const char *core_imc_is_closed(const char *device)
{
	const char *thread, *trace;

	(void)device;
	if (!has_device("thread_imc") || !has_device("trace_imc"))
		return "it takes thread_imc and trace_imc to tell whether IMC is in use";
	thread = imc_mode_is_closed("thread_imc");
	trace = imc_mode_is_closed("trace_imc");
	/* Only the core's own mode keeps out both. */
	if (thread == other_user && trace == other_user)
		return NULL;
	return thread ?: trace;
}
