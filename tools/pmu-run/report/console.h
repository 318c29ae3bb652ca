/* SPDX-License-Identifier: GPL-2.0-only */
/* Takes the lines of a job's console. They go into console.log, and explain it if the kernel dies. */
#ifndef PMU_RUN_REPORT_CONSOLE_H
#define PMU_RUN_REPORT_CONSOLE_H

#include "pmu-run/report/stream.h"
#include "tools/lib/line_reader.h"

/* If a guest dies without an oops, the report shows this many of its console's last lines. */
#define CONSOLE_TAIL_LINES 12
#define CONSOLE_TAIL_WIDTH 256
#define MAX_EXCERPT (CONSOLE_TAIL_LINES * CONSOLE_TAIL_WIDTH + 1)

struct console {
	struct stream *stream;
	long bytes; /* how many have been kept for console.log */
	char tail[CONSOLE_TAIL_LINES][CONSOLE_TAIL_WIDTH]; /* a ring of the last lines */
	int tail_count; /* how many lines have gone into that ring */
	struct text oops; /* the lines from the first warning or oops on */
	char oops_buffer[8192];
	int nr_reports; /* how many warnings and oopses came before any panic */
	bool has_panicked;
	bool oops_names_place; /* the last report names that of the program's known crash */
	struct text interrupted; /* the start of a line that the firmware has broken into */
	char interrupted_buffer[MAX_LINE + 1];
};

void console_init(struct console *console, struct stream *stream);

/* Takes the next line. This is a line_handler, whose @context is the console. */
void console_line(void *context, char *line);

/* Returns whether the guest has died of its program's known crash, and of nothing else. */
bool console_shows_known_crash(const struct console *console);

/* Returns the lines that best explain a guest's death: the oops, or else the console's last. */
const char *console_excerpt(const struct console *console, struct text *text);

#endif
