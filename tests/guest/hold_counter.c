// SPDX-License-Identifier: GPL-2.0-only
/* Holds a counter of CPU 0 in the background, as a watchdog or another user of perf would. */
#include <err.h>
#include <linux/perf_event.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

int main(void)
{
	struct perf_event_attr cycles = { .size = sizeof(cycles), .pinned = 1 };

	if (syscall(SYS_perf_event_open, &cycles, -1, 0, -1, 0) < 0 || daemon(0, 0))
		err(EXIT_FAILURE, "cannot hold a counter");
	pause();
}
