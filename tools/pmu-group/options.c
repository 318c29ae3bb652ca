// SPDX-License-Identifier: GPL-2.0-only
#include <getopt.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lib/platform.h"
#include "lib/settings.h"
#include "pmu-group/cpus.h"
#include "pmu-group/options.h"
#include "pmu-group/outside.h"

#define SEE_HELP "see pmu-group --help"

struct options options;

static const struct option long_options[] = {
	{ "pmu", required_argument, NULL, 'p' },     { "file", required_argument, NULL, 'f' },
	{ "events", required_argument, NULL, 'E' },  { "event", required_argument, NULL, 'e' },
	{ "metrics", required_argument, NULL, 'M' }, { "keep-groups", no_argument, NULL, 'K' },
	{ "no-regroup", no_argument, NULL, 'N' },    { "smt", required_argument, NULL, 'S' },
	{ "reserve", required_argument, NULL, 'R' }, { "cpu-wide", no_argument, NULL, 'a' },
	{ "json", no_argument, NULL, 'j' },	     { "repairs", no_argument, NULL, 'X' },
	{ "live", no_argument, NULL, 'L' },	     { "raw", no_argument, NULL, 'r' },
	{ "help", no_argument, NULL, 'h' },	     {},
};

static const struct command {
	const char *name;
	enum status (*run)(void);
	const char *options;
	int min_arguments, max_arguments;
	const char *arguments;
} commands[] = {
	{ "check", check_command,
	  "pmu file event metrics smt events cpu-wide json repairs live raw", 1, INT_MAX,
	  "groups, a perf command, -e, -M or --file" },
	{ "split", split_command,
	  "pmu file event metrics smt keep-groups no-regroup events cpu-wide json reserve raw", 1,
	  INT_MAX, "events, a perf command, -e, -M or --file" },
	{ "decode", decode_command, "pmu file event events cpu-wide", 1, INT_MAX,
	  "events, or --file" },
	{ "list", list_command, "pmu events metrics", 0, 1, "at most one pattern" },
	{ "metrics", metrics_command, "pmu cpu-wide json", 0, 1,
	  "at most one folder of perf's JSON" },
	{ "table", table_command, "pmu", 0, 1, "at most one folder of perf's JSON" },
};

static const char usage[] =
	"Usage: pmu-group check [OPTION...] GROUP...   is a group accepted, and if not, why\n"
	"       pmu-group split [OPTION...] EVENT...   pack events into the fewest groups\n"
	"       pmu-group split [OPTION...] -M NAME    the same, with each metric in one group\n"
	"       pmu-group decode [OPTION...] EVENT...  show every field of an event\n"
	"       pmu-group list [OPTION...] [PATTERN]   names, codes and descriptions\n"
	"       pmu-group list [OPTION...] -M PATTERN  metrics and their groups\n"
	"       pmu-group metrics [OPTION...] [DIR]    check a folder of perf's JSON tables\n"
	"       pmu-group table [OPTION...] [DIR]      print their events for the selftests\n"
	"\n"
	"Groups are written as for perf stat -e: '{r14242,cycles:u}'. A pattern such as\n"
	"'PM_L1_*' stands for the names it matches. After the options, check and split\n"
	"also take a whole perf stat or perf record command.\n"
	"\n"
	"  --pmu NAME           the PMU to answer for; by default this machine's\n"
	"  -e, --event LIST     events and groups, as perf takes them\n"
	"  -M, --metrics NAMES  metrics and metric groups of perf's tables\n"
	"  -a, --cpu-wide       count on a CPU, as perf stat -a does, instead of per task\n"
	"  --file FILE          read groups or events from FILE, or from standard input for -\n"
	"  --events DIR         take events and metrics from this folder of perf's JSON tables\n"
	"  --smt on|off         -M: whether the CPU runs with SMT; by default on\n"
	"  --json               check, split and metrics: print JSON\n"
	"  --repairs            check: add the repair to --json; text always has it\n"
	"  --live               check: also ask the running kernel, and run the group\n"
	"  --keep-groups        split: keep together what is typed in braces\n"
	"  --no-regroup         split: give topdown groups the modifier X of newer perf\n"
	"  --reserve N          split: leave N general counters free, as for a watchdog\n"
	"  --raw                split and repairs: write codes, without their names\n"
	"\n"
	"Exit status: 0 all accepted, 1 some refused, 2 bad input.\n";

static __attribute__((noreturn)) void help(void)
{
	printf("%sPMUs: %s\nTheir folders in perf: %s\n", usage, cpu_names(TEXT(1024)),
	       cpu_folders(TEXT(1024)));
	finish(STATUS_ACCEPTED);
}

static const struct command *find_command(const char *name)
{
	if (!name)
		die("name a command: check, split, decode, list, metrics or table; " SEE_HELP);
	if (!strcmp(name, "help"))
		help();
	for (size_t i = 0; i < ARRAY_SIZE(commands); i++)
		if (!strcmp(commands[i].name, name))
			return &commands[i];
	die("unknown command '%s'; the commands are check, split, decode, list, metrics and table",
	    name);
}

/* For an option that holds one value. */
static void set_once(const char **value, const char *name,
		     int (*compare)(const char *, const char *))
{
	if (*value && compare(*value, optarg) != 0)
		die("--%s is given as both '%s' and '%s'; it takes one value", name, *value,
		    optarg);
	*value = optarg;
}

static void set_option(int letter)
{
	static const char *reserve, *smt;
	u64 number;

	switch (letter) {
	case 'f':
		options.files = grown(options.files, options.nr_files, sizeof(*options.files));
		options.files[options.nr_files++] = optarg;
		break;
	case 'E':
		set_once(&options.events, "events", strcmp);
		break;
	case 'e':
		words_add(&options.request.lists, optarg);
		break;
	case 'M':
		words_add(&options.request.metrics, optarg);
		break;
	case 'K':
		options.keep_groups = true;
		break;
	case 'N':
		options.no_regroup = true;
		break;
	case 'S':
		set_once(&smt, "smt", strcasecmp);
		options.smt_off = !strcasecmp(smt, "off");
		if (!options.smt_off && strcasecmp(smt, "on") != 0)
			die("--smt takes on or off, not '%s'", smt);
		break;
	case 'R':
		set_once(&reserve, "reserve", strcmp);
		if (!number_from_text(optarg, &number) || number > INT_MAX)
			die("--reserve takes a number of counters, not '%s'", optarg);
		options.reserve = (int)number;
		break;
	case 'a':
		options.request.cpu_wide = true;
		break;
	case 'j':
		options.json = true;
		break;
	case 'X':
		options.repairs = true;
		break;
	case 'L':
		options.live = true;
		break;
	case 'r':
		options.raw = true;
		break;
	case 'h':
		help();
	default:
		die(SEE_HELP);
	}
}

/* Takes a perf command that follows our own words, which must have been parsed. */
static void take_command(int count, char **words)
{
	struct request ours = options.request;

	for (int i = 0; i < count; i++)
		if (!strcmp(words[i], "--pmu") || !strncmp(words[i], "--pmu=", strlen("--pmu=")))
			die("--pmu goes before the perf command, as do all of pmu-group's options");
	if (ours.lists.count || ours.metrics.count)
		die("give -e and -M either in the perf command or without one");
	request_from_words(&options.request, count, words, "the perf command");
	options.request.cpu_wide |= ours.cpu_wide;
	for (int i = 0; i < options.nr_arguments; i++)
		if (!word_listed("sudo $", options.arguments[i]))
			note("skipped '%s', which stands before the perf command",
			     options.arguments[i]);
	options.nr_arguments = 0;
}

void options_parse(int argc, char **argv)
{
	static struct pmu description;
	int pasted = pasted_start(argc, argv), ours = pasted < 0 ? argc : pasted, letter, inputs;
	const struct command *command;
	const char *pmu = NULL;
	bool given[UCHAR_MAX + 1] = {};

	while ((letter = getopt_long(ours, argv, "he:M:a", long_options, NULL)) != -1) {
		given[letter] = true;
		if (letter == 'p')
			set_once(&pmu, "pmu", strcasecmp);
		else
			set_option(letter);
	}
	command = find_command(optind < ours ? argv[optind] : NULL);
	options.command = command->run;
	options.arguments = argv + optind + 1;
	options.nr_arguments = ours - optind - 1;
	if (pasted >= 0)
		take_command(argc - pasted, argv + pasted);
	given['e'] |= options.request.lists.count;
	given['M'] |= options.request.metrics.count;
	for (const struct option *option = long_options; option->name; option++)
		if (given[option->val] && !word_listed(command->options, option->name))
			die("%s takes no --%s; " SEE_HELP, command->name, option->name);

	inputs = options.nr_arguments + options.request.lists.count + options.request.metrics.count;
	if (inputs + options.nr_files < command->min_arguments || inputs > command->max_arguments)
		die("%s takes %s; " SEE_HELP, command->name, command->arguments);
	description = *cpu_named(pmu);
	outside_add_rules(&description);
	options.pmu = &description;
	if (description.unchecked && command->run != table_command)
		note("%s has the rules of a relative, and was never checked against its own driver",
		     description.name);
}
