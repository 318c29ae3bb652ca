// SPDX-License-Identifier: GPL-2.0-only
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "lib/powerpc/other_users.h"
#include "lib/platform.h"
#include "lib/powerpc/readback.h"
#include "lib/report.h"
#include "model/notation.h"

static const struct pmu *pmu;
static int fds[MAX_REGISTERS];
static u32 readable;

void registers_read(struct registers *registers)
{
	registers->known = readable;
	for_each_bit(reg, readable) {
		char text[32] = "";

		if (pread(fds[reg], text, sizeof(text) - 1, 0) <= 0)
			certain_failure(NULL, "cannot read %s: %m", pmu->registers->names[reg]);
		registers->values[reg] = strtoull(text, NULL, 16);
	}
}

bool registers_of(const struct group *group, struct registers *registers)
{
	static struct session session;
	bool ran = group_start(&session, group) && group_runs(&session);

	if (ran)
		registers_read(registers);
	session_close(&session);
	return ran;
}

static const char *register_path(struct text *path, int reg)
{
	return text_add(path, "/sys/devices/system/cpu/cpu%d/%s", privilege()->cpu,
			pmu->registers->names[reg]);
}

/* Goes round the driver, so that none of its faults can pass for a missing register. */
static bool keeps_value(int reg, u64 value)
{
	int fd = open(register_path(TEXT(64), reg), O_WRONLY | O_CLOEXEC);
	struct registers registers;

	if (fd < 0)
		return true;
	dprintf(fd, "%llx", value);
	registers_read(&registers);
	dprintf(fd, "0");
	close(fd);
	return registers.values[reg] == value;
}

static bool reads_back(const struct register_field *field)
{
	static struct session session;
	const struct group group = { .count = 1, .members = { RAW(0x100f8 | field->from) } };
	struct registers registers;

	if (!session_ask(&session, &group).error)
		member_enable(&session, 0, true);
	registers_read(&registers);
	session_close(&session);
	return registers.values[field->reg] & field->mask;
}

/* The registers are the whole CPU's, so a user that never goes leaves us nothing to check. */
static void wait_for_pmu(void)
{
	const char *user = other_pmu_user();

	if (user)
		report_skip_all("%s", user);
}

/*
 * QEMU 7.2 lacks MMCR3. Where a sound driver has the register, we never write to it ourselves.
 * Each way of asking gets several tries, as another user may come between.
 */
static void drop_if_missing(const struct register_field *field)
{
	for (int try = 0; try < 16; try++) {
		wait_for_pmu();
		if (try < 12 ? reads_back(field) : keeps_value(field->reg, field->mask))
			return;
	}
	readable &= ~BIT(field->reg);
}

const struct pmu *readback_setup(void)
{
	pmu = schedule_setup();
	if (!pmu->registers)
		report_skip_all("the model does not describe the registers of %s", pmu->name);
	for (int reg = 0; reg < MAX_REGISTERS && pmu->registers->names[reg]; reg++) {
		const char *path = register_path(TEXT(64), reg);

		fds[reg] = open(path, O_RDONLY | O_CLOEXEC);
		if (fds[reg] < 0 && errno == ENOENT)
			report_skip_all(
				"this kernel lacks CONFIG_PMU_SYSFS, which --kernel-tree builds in");
		if (fds[reg] < 0)
			report_skip_all("reading %s needs root: %m", path);
		readable |= BIT(reg);
	}
	wait_for_pmu();
	if (register_field_find(pmu, "reload source"))
		drop_if_missing(register_field_find(pmu, "reload source"));
	return pmu;
}

const char *register_unreadable(int reg)
{
	return readable & BIT(reg) ? NULL : "this processor lacks the register; QEMU 10 has it";
}

void judge_field(const struct group *group, const struct counted *counted,
		 const struct wrong_field *wrong, const char *wanted_by)
{
	const struct defect *defect = defect_writing(pmu, counted, wrong->field, wrong->got);
	struct text *place = TEXT(128);

	if (defect) {
		defect_showed(defect);
		return;
	}
	text_add(place, "%s in %s", wrong->field->name, pmu->registers->names[wrong->field->reg]);
	if (wrong->counter != NO_COUNTER)
		text_add(place, " for %s", pmu->counter_names[wrong->counter]);
	if (wrong->member < 0)
		failure(group, "%s is %#llx, and must be %#llx", place->string, wrong->got,
			wrong->wanted);
	else
		failure(group, "%s is %#llx, where member %d %s %#llx", place->string, wrong->got,
			wrong->member + 1, wanted_by, wrong->wanted);
}

static bool reproducer_of(const struct defect *defect, bool of_groups_only, struct group *group)
{
	if (!defect->field)
		return false;
	group_from_text(group, pmu, defect->reproducer);
	return !of_groups_only || group->count > 1;
}

int count_register_defects(bool of_groups_only)
{
	struct group group;
	int count = 0;

	for_each_defect(defect, pmu)
		count += reproducer_of(defect, of_groups_only, &group);
	return count;
}

void report_register_defects(bool of_groups_only, void (*check)(const struct group *group,
								const struct solution *solution))
{
	struct solution solution;
	struct group group;

	for_each_defect(defect, pmu) {
		const char *name = text_add(TEXT(160), "groups like %s", defect->reproducer);
		const char *unreadable;

		if (!reproducer_of(defect, of_groups_only, &group))
			continue;
		unreadable = register_unreadable(register_field_find(pmu, defect->field)->reg);
		if (unreadable) {
			report_skip(name, unreadable);
			continue;
		}
		solve(pmu, &group, &solution);
		check(&group, &solution);
		report_note("%llu of the groups show this defect", times_showed(defect));
		conclude_defect(name, defect, times_showed(defect));
	}
}
