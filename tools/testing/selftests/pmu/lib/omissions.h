/* SPDX-License-Identifier: GPL-2.0-only */
/* An omission is what the laws leave out for one reason. It becomes a note at the end of the run. */
#ifndef PMU_LIB_OMISSIONS_H
#define PMU_LIB_OMISSIONS_H

struct omission {
	const char *reason;
	int count;
	char names[1024];
};

/* Counts @count more omissions. @name, unless it is NULL, is the PMU that they belong to. */
void omit(struct omission *omission, int count, const char *name);

/* Prints the note, if anything was left out. */
void report_omission(const struct omission *omission);

#endif
