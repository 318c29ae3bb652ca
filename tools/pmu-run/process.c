// SPDX-License-Identifier: GPL-2.0-only
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "pmu-run/process.h"

int line_reader_pipe(struct line_reader *reader)
{
	int ends[2];

	if (pipe2(ends, O_CLOEXEC))
		die("cannot create a pipe: %m");
	fcntl(ends[0], F_SETFL, O_NONBLOCK);
	/* Room for the writer to run on between our visits. */
	fcntl(ends[0], F_SETPIPE_SZ, 1024 * 1024);
	reader->fd = ends[0];
	reader->length = 0;
	reader->overlong = false;
	return ends[1];
}

static void hand_on(char *line, char *end, line_handler handle, void *context)
{
	for (char *nul = line; (nul = memchr(nul, '\0', end - nul));)
		*nul = '?';
	while (end > line && end[-1] == '\r')
		end--;
	*end = '\0';
	handle(context, line);
}

static void hand_on_rest(struct line_reader *reader, line_handler handle, void *context)
{
	if (reader->length && !reader->overlong)
		hand_on(reader->buffer, reader->buffer + reader->length, handle, context);
	reader->length = 0;
}

void line_reader_drain(struct line_reader *reader, line_handler handle, void *context)
{
	/* Bounded, so that a writer that never stops cannot keep the caller from its deadline. */
	for (int round = 0; round < 64 && reader->fd >= 0; round++) {
		char *line = reader->buffer, *end = line + reader->length, *newline;
		ssize_t length = read(reader->fd, end, MAX_LINE - reader->length);

		if (length < 0 && (errno == EAGAIN || errno == EINTR))
			return;
		if (length <= 0) {
			line_reader_close(reader, handle, context);
			return;
		}
		for (end += length; (newline = memchr(line, '\n', end - line));
		     line = newline + 1) {
			if (!reader->overlong)
				hand_on(line, newline, handle, context);
			reader->overlong = false;
		}
		reader->length = end - line;
		memmove(reader->buffer, line, reader->length);
		if (reader->length == MAX_LINE) {
			hand_on_rest(reader, handle, context);
			reader->overlong = true;
		}
	}
}

void line_reader_close(struct line_reader *reader, line_handler handle, void *context)
{
	hand_on_rest(reader, handle, context);
	if (reader->fd >= 0)
		close(reader->fd);
	reader->fd = -1;
}

/* fork(), with a child that gets @signal when we end. */
static pid_t fork_notified(int signal)
{
	pid_t parent = getpid(), child;

	flush_output();
	child = fork();
	if (child < 0)
		die("cannot fork: %m");
	if (!child && (prctl(PR_SET_PDEATHSIG, signal) || getppid() != parent))
		raise(signal);
	return child;
}

pid_t fork_dependent(void)
{
	return fork_notified(SIGKILL);
}

pid_t guard_process_group(pid_t group)
{
	sigset_t all, before;
	pid_t guard;

	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, &before);
	guard = fork_notified(SIGUSR1);
	if (!guard) {
		/* Out of the way of a signal to our own group. */
		setpgid(0, 0);
		while (sigwaitinfo(&all, NULL) != SIGUSR1)
			;
		_exit(kill(-group, SIGKILL));
	}
	sigprocmask(SIG_SETMASK, &before, NULL);
	return guard;
}

const char *own_folder(void)
{
	static char path[PATH_MAX];
	static const char *folder;

	if (!folder && !realpath("/proc/self/exe", path))
		die("cannot find this program through /proc: %m");
	if (!folder)
		folder = dirname(path);
	return folder;
}

const char *home_folder(void)
{
	return getenv("PMU_HOME") ?: own_folder();
}

FILE *script_start(const char *script, const char *const arguments[])
{
	char *command = NULL;
	size_t size;
	FILE *words = allocated(open_memstream(&command, &size)), *output;
	struct text *word = TEXT(4 * PATH_MAX);

	add_shell_word(word, text_add(TEXT(PATH_MAX), "%s/vm/%s", home_folder(), script));
	for (fputs(word->string, words); *arguments; fprintf(words, " %s", word->string)) {
		text_clear(word);
		add_shell_word(word, *arguments++);
	}
	fclose(words);
	flush_output();
	output = popen(command, "re");
	if (!output)
		die("cannot run %s: %m", script);
	free(command);
	return output;
}

bool script_end(FILE *output)
{
	int status = pclose(output);

	if (status && !(WIFEXITED(status) && WEXITSTATUS(status) == 1))
		finish(OUTCOME_SETUP);
	return !status;
}

char *script_try(const char *script, const char *const arguments[])
{
	FILE *output = script_start(script, arguments);
	char *line = format_string("%s", next_line(output) ?: "");

	if (script_end(output))
		return line;
	free(line);
	return NULL;
}

char *script_result(const char *script, const char *const arguments[])
{
	char *line = script_try(script, arguments);

	if (!line)
		finish(OUTCOME_SETUP);
	return line;
}

bool command_exists(const char *command)
{
	const char *path = getenv("PATH") ?: "/usr/bin:/bin";

	if (strchr(command, '/'))
		return !access(command, X_OK);
	while (*path) {
		int length = (int)strcspn(path, ":");

		if (!access(text_add(TEXT(PATH_MAX), "%.*s/%s", length, path, command), X_OK))
			return true;
		path += length + (path[length] == ':');
	}
	return false;
}

void add_shell_word(struct text *text, const char *word)
{
	static const char plain[] =
		"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/@%";

	text_append(text, text->length ? " " : "");
	if (*word && !word[strspn(word, plain)]) {
		text_append(text, word);
		return;
	}
	text_append(text, "'");
	for (; *word; word++)
		text_add(text, *word == '\'' ? "'\\%c'" : "%c", *word);
	text_append(text, "'");
}
