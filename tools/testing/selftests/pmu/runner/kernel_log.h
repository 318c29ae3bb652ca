/* SPDX-License-Identifier: GPL-2.0-only */
/* Watching the kernel's log for trouble that a test causes but cannot see. */
#ifndef PMU_RUNNER_KERNEL_LOG_H
#define PMU_RUNNER_KERNEL_LOG_H

#include "runner/process.h"

/* Starts after what is there already. Returns false, with errno, if the log is closed to us. */
bool kernel_log_open(void);

/* Hands on each message since the last call. Returns whether any was a warning or an oops. */
bool kernel_log_read(line_handler handle, void *context);

/* Whether a message is the first line of a warning, an oops or a panic. */
bool kernel_message_is_trouble(const char *message);

#endif
