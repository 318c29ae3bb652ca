// SPDX-License-Identifier: GPL-2.0-only
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "runner/kernel_log.h"

static int log_fd = -1;

bool kernel_message_is_trouble(const char *message)
{
	static const char *const openings[] = {
		"WARNING: ",
		"BUG: ",
		"kernel BUG at ",
		"Kernel BUG at ",
		"Oops",
		"Internal error: ",
		"Kernel panic",
		"Unable to handle kernel",
		"general protection fault",
		"UBSAN: ",
		"watchdog: BUG: ",
		"oops ", /* the POWER PMU driver's own word for a state that cannot be */
	};

	/* The console puts the time first. */
	if (*message == '[' && strstr(message, "] "))
		message = strstr(message, "] ") + 2;
	for (size_t i = 0; i < ARRAY_SIZE(openings); i++)
		if (after_prefix(message, openings[i]))
			return true;
	return false;
}

bool kernel_log_open(void)
{
	log_fd = open("/dev/kmsg", O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	return log_fd >= 0 && lseek(log_fd, 0, SEEK_END) >= 0;
}

bool kernel_log_read(line_handler handle, void *context)
{
	char record[8192], *message;
	bool trouble = false;
	ssize_t length;

	/*
	 * A read gives one record: "level,sequence,time,flags;message\n". EPIPE means
	 * some were lost.
	 */
	while (log_fd >= 0) {
		length = read(log_fd, record, sizeof(record) - 1);
		if (length < 0 && errno == EPIPE)
			continue;
		if (length <= 0)
			break;
		record[length] = '\0';
		record[strcspn(record, "\n")] = '\0';
		message = strchr(record, ';') ? strchr(record, ';') + 1 : record;
		trouble |= kernel_message_is_trouble(message);
		handle(context, message);
	}
	return trouble;
}
