// SPDX-License-Identifier: GPL-2.0-only
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "pmu-run/options.h"
#include "pmu-run/process.h"
#include "pmu-run/vm/qemu.h"

/*
 * An oops ends the guest at once, and no watchdog holds a counter. Without address randomisation
 * or the crypto self-tests, QEMU has less to translate. The kernel would take a pause of the host
 * for a slow interrupt, and lower its sampling limit for good.
 */
#define COMMAND_LINE                                                             \
	"quiet panic=-1 oops=panic nmi_watchdog=0 norandmaps cryptomgr.notests " \
	"sysctl.kernel.perf_cpu_time_max_percent=0"

/* What each machine's own memory is enough for. */
#define ROOM_FOR_FILES_MB 64

static const char *qemu_program(const struct arch *arch)
{
	static const char *best;
	const char *chosen = getenv(arch->qemu_variable);

	if (chosen && *chosen)
		return chosen;
	if (!arch->has_newer_qemu ||
	    access(text_add(TEXT(PATH_MAX), "%s/vm/fetch.sh", home_folder()), X_OK))
		return arch->qemu;
	if (!best)
		best = script_result("fetch.sh", WORDS("best-qemu"), OUTCOME_SETUP);
	return strchr(best, '/') ? best : arch->qemu;
}

int qemu_version(const struct arch *arch)
{
	static const struct arch *last_arch;
	static int version;
	struct text *command = TEXT(PATH_MAX + 128);
	char line[128];
	FILE *output;

	if (arch == last_arch)
		return version;
	last_arch = arch;
	add_shell_word(command, qemu_program(arch));
	output = popen(text_append(command, " -version </dev/null 2>/dev/null"), "re");
	if (!output)
		die("cannot run %s: %m", qemu_program(arch));
	if (!fgets(line, sizeof(line), output))
		line[0] = '\0';
	pclose(output);
	version = (int)strtol(after_prefix(line, "QEMU emulator version ") ?: "0", NULL, 10);
	return version;
}

const char *qemu_missing(const struct machine *machine, struct text *why)
{
	const struct arch *arch = machine->arch;
	/* Not qemu_program(), which may download one before a wrong call has been noticed. */
	const char *chosen = getenv(arch->qemu_variable),
		   *qemu = chosen && *chosen ? chosen : arch->qemu;

	if (!command_exists(qemu) && qemu != arch->qemu)
		return text_add(why, "%s names %s, which cannot be run", arch->qemu_variable, qemu);
	if (!command_exists(qemu))
		return text_add(why, "%s is missing", qemu);
	if (machine->qemu_version && qemu_version(arch) < machine->qemu_version)
		return text_add(why, "%s needs QEMU %d, as in bookworm-backports; name it in %s",
				machine->name, machine->qemu_version, arch->qemu_variable);
	return NULL;
}

void qemu_command(struct strings *argv, const struct machine *machine, const char *kernel,
		  FILE *initramfs, int results_fd)
{
	const struct arch *arch = machine->arch;
	char *command_line = format_string("%s " COMMAND_LINE "%s%s%s", arch->command_line,
					   options.cpus ? "" : " maxcpus=1",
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
	/* By default the second CPU stays offline until a test needs it. */
	strings_add_all(argv, WORDS("-smp", text_add(TEXT(32), "%llu", options.cpus ?: 2)));
	strings_add_all(argv, WORDS("-kernel", kernel, "-initrd",
				    text_add(TEXT(32), "/dev/fd/%d", fileno(initramfs)), "-append",
				    command_line));
	free(command_line);
}
