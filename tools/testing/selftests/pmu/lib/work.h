/* SPDX-License-Identifier: GPL-2.0-only */
/* Work of a known size, for this task or another to do while a group counts. */
#ifndef PMU_LIB_WORK_H
#define PMU_LIB_WORK_H

#include <sys/types.h>

#include "model/types.h"

/* What one unit of work takes. Each is far more than the system calls around it add. */
#define UNIT_INSTRUCTIONS (1ULL << 21)
#define UNIT_FAULTS 8ULL

void run_instructions(u64 count);
void do_work(int units);

enum worker_kind {
	WORKER_PROCESS,
	WORKER_THREAD,
};

/* Another task, which sleeps until it is told what to do. Starts as all zeros. */
struct worker {
	pid_t id;
	pid_t serving; /* the same, until it has forked */
	enum worker_kind kind;
	int orders[2], answers[2];
};

/* Each of these waits until the worker has done it, and ends the program if it cannot. */
void worker_start(struct worker *worker, enum worker_kind kind);
void worker_work(struct worker *worker, int units);
void worker_exec(struct worker *worker);
/* From now on a child of the worker takes the orders. */
void worker_fork(struct worker *worker);
/* Takes one that has not started, too. */
void worker_end(struct worker *worker);

/* An answer can wake us before the worker is back asleep, and while its events still count. */
void worker_wait_asleep(const struct worker *worker);

/* Call it first in a program that uses worker_exec(), which runs that program again. */
void serve_if_worker(void);

#endif
