// SPDX-License-Identifier: GPL-2.0-only
/* How the runner reads and writes text. */
#include "kselftest_harness.h"

#include "runner/junit.h"
#include "runner/kernel_log.h"
#include "runner/ktap.h"
#include "runner/process.h"

/* A letter for each result, then what is wrong with the whole. */
static const char *judged(const char *output, int status)
{
	static char buffer[256];
	struct text text = { buffer, sizeof(buffer), 0 };
	char *lines = strdup(output), *rest = lines;
	struct ktap_reader reader;
	struct test_case test;

	text_clear(&text);
	ktap_start(&reader);
	for (char *line = strsep(&rest, "\n"); line; line = strsep(&rest, "\n"))
		if (ktap_read(&reader, line, &test))
			text_add(&text, "%c ", "pfsxX"[test.result]);
	ktap_fault(&reader, status, &text);
	free(lines);
	return buffer;
}

TEST(whole_output_has_no_fault)
{
	EXPECT_STREQ("p f s x X ",
		     judged("TAP version 13\n1..5\nok 1 a\n# ok 7\nnot ok 2 b\nok 3 c # SKIP why\n"
			    "ok 4 d # XFAIL why\nok 5 e # XPASS why\n",
			    1));
	EXPECT_STREQ("s ", judged("1..0 # SKIP no PMU\n", 4));
	EXPECT_STREQ("s ", judged("1..1\nok 1 # skip why\n", 4));
}

TEST(nothing_missing_becomes_a_pass)
{
	EXPECT_STREQ("exited with status 0 and no plan of its cases", judged("", 0));
	EXPECT_STREQ("p reported 1 of its 2 cases", judged("1..2\nok 1 a\n", 0));
	EXPECT_STREQ("p p numbered its results out of order", judged("1..2\nok 1 a\nok 1 a\n", 0));
	EXPECT_STREQ("has no cases, and exited with status 0", judged("1..0\n", 0));
	EXPECT_STREQ("p exited with status 1 though no case failed", judged("1..1\nok 1 a\n", 1));
	EXPECT_STREQ("p exited with status 4 though no case failed", judged("1..1\nok 1 a\n", 4));
	EXPECT_STREQ("f ", judged("1..1\nnot ok 1 a # SKIP no\n", 1));
}

TEST(a_directive_is_split_from_the_name)
{
	char line[] = "ok 1 a name # SKIP a reason";
	struct ktap_reader reader;
	struct test_case test;

	ktap_start(&reader);
	ASSERT_TRUE(ktap_read(&reader, line, &test));
	EXPECT_STREQ("a name", test.name);
	EXPECT_STREQ("a reason", test.reason);
}

TEST(any_bytes_become_xml_text)
{
	char buffer[128] = "";
	FILE *file = fmemopen(buffer, sizeof(buffer), "w");

	junit_text(file, "<a b=\"&\">]]>\x1b\xff\n");
	fclose(file);
	EXPECT_STREQ("&#60;a b=&#34;&#38;&#34;&#62;]]&#62;\\x1b\\xff\n", buffer);
}

TEST(words_stay_words_in_a_command)
{
	struct text *command = TEXT(128);

	add_shell_word(command, "/plain/path-1.0");
	add_shell_word(command, "it's $(a b)");
	add_shell_word(command, "");
	EXPECT_STREQ("/plain/path-1.0 'it'\\''s $(a b)' ''", command->string);
}

TEST(kernel_trouble_is_told_from_chatter)
{
	EXPECT_TRUE(kernel_message_is_trouble("WARNING: CPU: 0 PID: 1 at core.c:1"));
	EXPECT_TRUE(kernel_message_is_trouble("[    1.500000] Oops: Exception in kernel mode"));
	EXPECT_FALSE(kernel_message_is_trouble("nvram: Failed to initialize oops partition!"));
	EXPECT_FALSE(kernel_message_is_trouble("perf: interrupt took too long"));
}

static void collect(void *lines, char *line)
{
	text_add(lines, "[%s]", line);
}

TEST(lines_survive_any_split)
{
	static struct line_reader reader;
	struct text *lines = TEXT(64);
	int pipe = line_reader_pipe(&reader);

	ASSERT_EQ(6, write(pipe, "a\r\nb\0c", 6));
	line_reader_drain(&reader, collect, lines);
	ASSERT_EQ(4, write(pipe, "d\n\ne", 4));
	close(pipe);
	line_reader_drain(&reader, collect, lines);
	EXPECT_STREQ("[a][b?cd][][e]", lines->string);
}

TEST_HARNESS_MAIN
