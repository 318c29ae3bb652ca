/* SPDX-License-Identifier: GPL-2.0-only */
/* Sending the kernel's gcov data to the host. */
#ifndef PMU_RUN_GUEST_GCOV_H
#define PMU_RUN_GUEST_GCOV_H

#define ENV_GCOV "PMU_GCOV"

/*
 * Writes lines of SUITE_GCOV, the name of a .gcda file as it is in an image's notes/, and its
 * next 32-bit words in hex.
 */
void gcov_send(void);

#endif
