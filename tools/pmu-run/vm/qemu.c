// SPDX-License-Identifier: GPL-2.0-only
#include <limits.h>
#include <stdlib.h>

#include "pmu-run/options.h"
#include "pmu-run/process.h"
#include "pmu-run/vm/qemu.h"

/*
 * An oops ends the guest at once, and no watchdog holds a counter. Without address randomisation
 * or the crypto self-tests, QEMU has less to translate.
 */
#define COMMAND_LINE "quiet panic=-1 oops=panic nmi_watchdog=0 norandmaps cryptomgr.notests"

/* What each machine's own memory is enough for. */
#define ROOM_FOR_FILES_MB 64

static const char *qemu_program(const struct arch *arch)
{
	const char *chosen = getenv(arch->qemu_variable);

	return chosen && *chosen ? chosen : arch->qemu;
}

const char *qemu_missing(const struct machine *machine, struct text *why)
{
	const struct arch *arch = machine->arch;
	const char *qemu = qemu_program(arch);
	struct text *probe = TEXT(PATH_MAX + 128);

	if (!command_exists(qemu) && qemu != arch->qemu)
		return text_add(why, "%s names %s, which cannot be run", arch->qemu_variable, qemu);
	if (!command_exists(qemu))
		return text_add(why, "%s is missing", qemu);
	add_shell_word(probe, qemu);
	if (machine->cpu_hint && system(text_add(probe, " -cpu help | grep -qw %s", machine->cpu)))
		return text_add(why, "%s has no CPU %s. %s", qemu, machine->cpu, machine->cpu_hint);
	return NULL;
}

void qemu_command(struct strings *argv, const struct machine *machine, const char *kernel,
		  FILE *initramfs, int results_fd)
{
	const struct arch *arch = machine->arch;
	char *command_line = format_string("%s " COMMAND_LINE "%s%s", arch->command_line,
					   options.append ? " " : "", options.append ?: "");
	long megabytes = ftell(initramfs) >> 20;

	/* -nodefaults leaves the guest without a network. */
	strings_add_all(argv, WORDS(qemu_program(arch), "-nodefaults", "-display", "none",
				    "-no-reboot", "-accel", "tcg", "-cpu", machine->cpu));
	strings_add_all(argv,
			WORDS("-chardev", "stdio,id=console,signal=off", "-chardev",
			      text_add(TEXT(64), "file,id=results,path=/dev/fd/%d", results_fd)));
	strings_add_all(argv, arch->qemu_options);
	/* The guest holds its files twice as it unpacks them, and may use only half its memory. */
	if (megabytes > ROOM_FOR_FILES_MB)
		strings_add_all(argv, WORDS("-m", text_add(TEXT(32), "%ldM",
							   1024 + megabytes / 64 * 256)));
	if (options.cpus)
		strings_add_all(argv, WORDS("-smp", text_add(TEXT(32), "%llu", options.cpus)));
	strings_add_all(argv, WORDS("-kernel", kernel, "-initrd",
				    text_add(TEXT(32), "/dev/fd/%d", fileno(initramfs)), "-append",
				    command_line));
	free(command_line);
}
