// SPDX-License-Identifier: GPL-2.0-only
#include <fnmatch.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include "lib/base/clock.h"
#include "lib/base/fixes.h"
#include "lib/base/platform.h"
#include "lib/base/settings.h"
#include "model/release.h"
#include "pmu-run/guest/gcov.h"
#include "pmu-run/guest/kernel_log.h"
#include "pmu-run/guest/layout.h"
#include "pmu-run/guest/lockdep.h"
#include "pmu-run/guest/protocol.h"
#include "pmu-run/guest/suite.h"
#include "tools/lib/line_reader.h"
#include "tools/lib/process.h"
#include "tools/lib/strings.h"

/*
 * We read a program's output this often. Waking for each line would cost a guest two context
 * switches for each case.
 */
#define READ_INTERVAL_NS (100L * 1000 * 1000)

/* Without a limit, a kernel that never stops logging would keep us from seeing a deadline. */
#define MAX_MESSAGES_AT_ONCE 100000

/* A program dies when we do, and this allows time for the last samples that it takes. */
#define LAST_SAMPLE_US (100 * 1000)

/*
 * Sends one line of a program's output to the host, where report/stream.c reads it. This is how the
 * answers of ask_groups leave the machine too.
 */
static void send_output(void *unused, char *line)
{
	(void)unused;
	fputs_unlocked(SUITE_OUTPUT, stdout);
	fputs_unlocked(line, stdout);
	putc_unlocked('\n', stdout);
}

static pid_t start_program(const char *path, int output)
{
	pid_t child = fork_dependent();
	sigset_t none;

	if (child)
		return child;
	sigemptyset(&none);
	sigprocmask(SIG_SETMASK, &none, NULL);
	/* With a process group of its own, it can be killed along with its children. */
	setpgid(0, 0);
	dup2(output, STDOUT_FILENO);
	dup2(output, STDERR_FILENO);
	execl(path, path, NULL);
	dprintf(STDERR_FILENO, "# cannot run %s: %m\n", path);
	_exit(EXIT_CANNOT_EXEC);
}

/* Drivers print all sorts of warnings as they probe. Only that of a WARN() names the CPU. */
static bool is_probe_warning(const char *message)
{
	return after_prefix(message, "WARNING: ") && fnmatch("*CPU[:#]*", message, 0) != 0;
}

/*
 * Sends what the kernel has logged since the last call. The log of the @boot is long, so it is sent
 * only from its first bug report on.
 */
static void send_kernel_log(bool boot)
{
	struct kernel_message message;
	bool sending = !boot;

	for (int i = 0; i < MAX_MESSAGES_AT_ONCE && kernel_log_next(&message); i++) {
		if (message.is_gap) {
			printf(SUITE_FAILURE
			       "the kernel's log overflowed, and may have lost a warning\n");
			sending = true;
		}
		if (message.is_bug && !(boot && is_probe_warning(message.text))) {
			printf(SUITE_BUG "%s\n", message.text);
			sending = true;
		} else if (sending && !kernel_message_is_expected(message.text)) {
			printf("%s%s\n", message.notable ? SUITE_NOTABLE : SUITE_LOG, message.text);
		}
	}
}

/* Runs one program until it ends or times out, and sends its output and its exit status. */
static void run_program(const char *path, double timeout, const sigset_t *child_ended)
{
	static struct line_reader reader;
	const struct timespec interval = { .tv_nsec = READ_INTERVAL_NS };
	int output = line_reader_pipe(&reader);
	double deadline = seconds_now() + timeout;
	bool holds_output = getenv(ENV_HOLD_OUTPUT);
	bool ended = false;
	int status = 0;
	pid_t child;

	/* The host must hear of every program that may crash before the kernel dies. */
	if ((holds_output || settings()->may_crash) && !fflush(stdout))
		tcdrain(STDOUT_FILENO);
	child = start_program(path, output);
	close(output);
	while (!ended && seconds_now() < deadline) {
		sigtimedwait(child_ended, NULL, &interval);
		ended = waitpid(child, &status, WNOHANG) == child;
		line_reader_drain(&reader, send_output, NULL);
		send_kernel_log(false);
		if (!holds_output)
			fflush(stdout);
	}
	line_reader_close(&reader, send_output, NULL);

	/* We do not wait for it, because a task that hangs in the driver never dies. */
	kill(-child, SIGKILL);
	if (!ended)
		printf(SUITE_FAILURE "timed out after %.0f s\n", timeout);
	else if (WIFSIGNALED(status))
		printf(SUITE_FAILURE "crashed: %s\n", strsignal(WTERMSIG(status)));
	printf(SUITE_EXIT "%d\n", WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_FAILURE);
}

/*
 * Checks that --cpus and --append took effect. A kernel silently ignores them if it is built for
 * fewer CPUs, or with a command line of its own.
 */
static bool guest_is_as_asked(void)
{
	long cpus = strtol(getenv(ENV_CPUS) ?: "0", NULL, 10);
	const char *append = getenv(ENV_APPEND);
	char line[4096];

	if (cpus && sysconf(_SC_NPROCESSORS_ONLN) < cpus) {
		printf(SUITE_UNFIT
		       "the kernel started %ld of the %ld CPUs of --cpus; see its CONFIG_SMP and CONFIG_NR_CPUS\n",
		       sysconf(_SC_NPROCESSORS_ONLN), cpus);
		return false;
	}
	if (append && read_line("/proc/cmdline", line, sizeof(line)) && !strstr(line, append)) {
		printf(SUITE_UNFIT "the kernel's command line lacks the text of --append: %s\n",
		       line);
		return false;
	}
	return true;
}

/* Says which PMUs each pattern of --skip-device matches, so that a typing mistake shows. */
static void name_skipped_devices(void)
{
	const char *patterns = settings()->skip_devices;
	char pattern[128];
	int length;

	while (sscanf(patterns, "%127s%n", pattern, &length) == 1) {
		struct text *names = TEXT(2048);

		for (int i = 0; i < nr_devices(); i++)
			if (pattern_listed(pattern, device_name(i)))
				text_add(names, " %s", device_name(i));
		if (names->length)
			printf(SUITE_UNCHECKED "--skip-device leaves out%s\n", names->string);
		else
			printf(SUITE_UNCHECKED "--skip-device %s matches no PMU here\n", pattern);
		patterns += length;
	}
}

/*
 * Sampling can make the kernel lower perf_event_max_sample_rate. A program puts that back (see
 * lib/sample_rate.h), but cannot if it is killed. This starts a guard that does so however we end,
 * and returns the rate.
 */
static long guard_sample_rate(void)
{
	long rate = read_number(MAX_SAMPLE_RATE);

	if (!fork_guard()) {
		usleep(LAST_SAMPLE_US);
		_exit(raise_number(MAX_SAMPLE_RATE, rate) ? EXIT_SUCCESS : EXIT_FAILURE);
	}
	return rate;
}

/* The tests of a PMU skip without it, so a kernel that has lost its driver would pass. */
static void require_devices(void)
{
	const char *names = getenv(ENV_DEVICES) ?: "";
	char word[128];
	int length;

	for (; sscanf(names, "%127s%n", word, &length) == 1; names += length) {
		char *since = word;
		const char *name = strsep(&since, "@");

		if (since && !release_has_fix(upstream_release(), since))
			continue;
		if (access(text_add(TEXT(PATH_MAX), EVENT_SOURCES "/%s", name), F_OK))
			printf(SUITE_FAILURE "the PMU %s did not register\n", name);
	}
}

static void describe_machine(void)
{
	/* Without --as-pmu, a description is borrowed only for a PMU that we do not know. */
	bool unknown = platform()->borrowed && !getenv(ENV_AS_PMU);
	struct utsname system;

	uname(&system);
	printf(SUITE_KERNEL "%s\n", system.release);
	printf(SUITE_PMUS "%s%s\n", platform()->pmus, unknown ? " (unknown)" : "");
	if (platform()->model && !unknown)
		printf(SUITE_MODEL "%s\n", platform()->model->name);
	printf(SUITE_READY "%s\n", platform()->description);
	if (platform()->borrowed)
		printf(SUITE_UNCHECKED "these are the %s of %s; %s\n", unknown ? "groups" : "tests",
		       platform()->core->name, platform()->description);
	if (*settings()->skip_devices)
		name_skipped_devices();
}

static void run_programs(const char *dir, char *const programs[], bool guest)
{
	double timeout = strtod(getenv(ENV_TIMEOUT) ?: "0", NULL);
	long sample_rate = guest ? 0 : guard_sample_rate();
	sigset_t child_ended;

	/* run_program() waits for this signal, which must be blocked to stay pending. */
	sigemptyset(&child_ended);
	sigaddset(&child_ended, SIGCHLD);
	sigprocmask(SIG_BLOCK, &child_ended, NULL);

	describe_machine();
	/* A guest's boot is part of the test. What the host logged before this run is not. */
	if (!kernel_log_open(guest))
		printf(SUITE_UNCHECKED
		       "the kernel's log cannot be read, so its warnings go unseen: %m\n");
	if (privilege()->no_kernel && !privilege()->no_events)
		printf(SUITE_UNCHECKED "events open with exclude_kernel added, as %s\n",
		       privilege()->no_kernel);
	send_kernel_log(true);
	if (guest)
		require_devices();

	/* With --group there is just one program, and the group goes on in ask_groups.c. */
	for (; *programs; programs++) {
		const char *path = text_add(TEXT(PATH_MAX), "%s/%s", dir, *programs);

		if (guest && !strcmp(*programs, getenv(ENV_LOCKDEP_UNTIL) ?: ""))
			lockdep_stop();
		printf(SUITE_PROGRAM "%s\n", *programs);
		run_program(path, timeout, &child_ended);
		raise_number(MAX_SAMPLE_RATE, sample_rate);
	}
	send_kernel_log(false);
	if (guest && getenv(ENV_LOCKDEP_UNTIL))
		lockdep_stop();
	if (guest && getenv(ENV_GCOV))
		gcov_send();
	printf(SUITE_DONE "\n");
}

void suite_run(const char *dir, char *const programs[])
{
	static char buffer[64 * 1024];
	bool guest = getpid() == 1;

	setvbuf(stdout, buffer, _IOFBF, sizeof(buffer));
	if (!guest || guest_is_as_asked())
		run_programs(dir, programs, guest);
	fflush(stdout);
}
