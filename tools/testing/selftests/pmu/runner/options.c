// SPDX-License-Identifier: GPL-2.0-only
#include <ctype.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "lib/platform.h"
#include "lib/settings.h"
#include "runner/options.h"

#define DEFAULT_TIMEOUT 120
#define MAX_SWEEP 10000000000ULL
#define MAX_SHARDS 100000

struct options options = {
	.seed = DEFAULT_SEED,
	.sweep = DEFAULT_SWEEP,
	.shards = 1,
	.jobs = 1,
};

static const char usage[] =
	"Checks that perf_event_open refuses the groups that a PMU cannot count, and no others.\n"
	"\n"
	"Where to run\n"
	"  --machine NAME[,NAME]  a machine below, a list, or all (default: native on POWER,\n"
	"                         power10 elsewhere); every machine but native is emulated\n"
	"  --kernel IMAGE         boot this kernel (default: Debian's, downloaded once)\n"
	"  --kernel-tree DIR      build a minimal kernel from this tree, and boot that\n"
	"  --append TEXT          add to the guest kernel's command line\n"
	"  --jobs N               run N guests at a time; on one machine they split the sweeps\n"
	"  --cpus N               give each guest N CPUs (default 1)\n"
	"  --show-command         print each QEMU command as it starts\n"
	"\n"
	"What to run\n"
	"  --only GLOB            only these programs; may be repeated\n"
	"  --list                 list the programs, and run nothing\n"
	"  --seed S               seed of the random groups (default 1)\n"
	"  --sweep N              how many random groups (default 10000)\n"
	"  --exhaustive           every ordered pair of libpfm4's events, not a sample\n"
	"  --shard I/N            part I of N of the sweeps; part 1 also runs the rest\n"
	"  --group GROUP          instead of the tests, ask kernel and model about a group\n"
	"                         in perf's notation, such as '{r14242,r200fc}'\n"
	"  --groups FILE          the same for each line of FILE, or of standard input for -\n"
	"  --cpu-wide             open those groups on a CPU, not on a task\n"
	"  --compare OLD          report the verdicts that differ on this image or tree\n"
	"  --dtb FILE...          instead of the tests, check the CoreSight topology in these\n"
	"                         device trees; exit 0 sound, 1 faulty, 2 unreadable, 4 no sources\n"
	"  --programs DIR         take the built programs from DIR\n"
	"\n"
	"Results\n"
	"  --require PMU          fail unless this PMU's tests ran (implied under QEMU)\n"
	"  --results DIR          keep results.ktap, junit.xml and console.log\n"
	"  --verdicts FILE        keep each group that was asked, with the kernel's verdict\n"
	"  --timeout S            seconds for each program (default 120, more for long sweeps)\n"
	"  --fail-fast            stop at the first failure\n"
	"  --bisect               exit as `git bisect run` expects\n"
	"  --help\n"
	"\n"
	"Exit status: 0 something ran and nothing failed; 1 a test failed, or the kernel oopsed\n"
	"or hung; 2 wrong call or set-up trouble; 4 everything skipped. With --bisect: 125 the\n"
	"kernel did not build or boot, or everything skipped; 128 set-up trouble.\n";

static const struct option known[] = {
	{ "machine", required_argument, NULL, 'm' },
	{ "kernel", required_argument, NULL, 'k' },
	{ "kernel-tree", required_argument, NULL, 'K' },
	{ "append", required_argument, NULL, 'a' },
	{ "jobs", required_argument, NULL, 'j' },
	{ "cpus", required_argument, NULL, 'P' },
	{ "show-command", no_argument, NULL, 'C' },
	{ "only", required_argument, NULL, 'o' },
	{ "list", no_argument, NULL, 'l' },
	{ "seed", required_argument, NULL, 's' },
	{ "sweep", required_argument, NULL, 'S' },
	{ "exhaustive", no_argument, NULL, 'x' },
	{ "shard", required_argument, NULL, 'n' },
	{ "group", required_argument, NULL, 'g' },
	{ "groups", required_argument, NULL, 'G' },
	{ "cpu-wide", no_argument, NULL, 'w' },
	{ "compare", required_argument, NULL, 'c' },
	{ "dtb", required_argument, NULL, 'd' },
	{ "programs", required_argument, NULL, 'p' },
	{ "require", required_argument, NULL, 'R' },
	{ "results", required_argument, NULL, 'r' },
	{ "verdicts", required_argument, NULL, 'v' },
	{ "timeout", required_argument, NULL, 't' },
	{ "fail-fast", no_argument, NULL, 'f' },
	{ "bisect", no_argument, NULL, 'b' },
	{ "help", no_argument, NULL, 'h' },
	{},
};

static const char *machine_names(struct text *text)
{
	for (int i = 0; machine_at(i); i++)
		text_add(text, "%s%s", i ? " " : "", machine_at(i)->name);
	return text->string;
}

static u64 number_in(const char *flag, const char *text, u64 min, u64 max)
{
	u64 value;

	if (!number_from_text(text, &value) || value < min || value > max)
		die("%s takes a whole number from %llu to %llu, not '%s'", flag, min, max, text);
	return value;
}

static void add_machine(const struct machine *machine)
{
	for (int i = 0; i < options.nr_machines; i++)
		if (options.machines[i] == machine)
			return;
	options.machines[options.nr_machines++] = machine;
}

static void parse_machines(char *list)
{
	if (!list[strspn(list, ", ")])
		die("--machine needs a name: %s", machine_names(TEXT(512)));
	for (char *name = strtok(list, ", "); name; name = strtok(NULL, ", ")) {
		if (!strcasecmp(name, "all")) {
			options.all_machines = true;
			for (int i = 0; machine_at(i); i++)
				if (machine_at(i)->arch)
					add_machine(machine_at(i));
		} else if (machine_find(name)) {
			add_machine(machine_find(name));
		} else {
			die("unknown machine '%s'; the machines are: %s", name,
			    machine_names(TEXT(512)));
		}
	}
}

static void parse_shard(char *text)
{
	char *slash = strchr(text, '/');

	if (!slash)
		die("--shard takes I/N, such as 1/4, not '%s'", text);
	*slash = '\0';
	options.shards = number_in("N of --shard I/N", slash + 1, 1, MAX_SHARDS);
	options.shard = number_in("I of --shard I/N", text, 1, options.shards) - 1;
}

static void parse_require(char *name)
{
	for (char *c = name; *c; c++)
		*c = (char)tolower((unsigned char)*c);
	if (!word_listed(known_pmus(), name))
		die("--require: unknown PMU '%s'; the PMUs are: %s", name, known_pmus());
	strings_add(&options.require, name);
}

static void parse_one(int option, char *argument)
{
	switch (option) {
	case 'm':
		parse_machines(argument);
		break;
	case 'k':
		options.kernel = argument;
		break;
	case 'K':
		options.kernel_tree = argument;
		break;
	case 'a':
		options.append = argument;
		break;
	case 'j':
		options.jobs = number_in("--jobs", argument, 1, MAX_JOBS);
		break;
	case 'P':
		options.cpus = number_in("--cpus", argument, 1, 8);
		break;
	case 'o':
		strings_add(&options.only, argument);
		break;
	case 's':
		options.seed = number_in("--seed", argument, 0, ~0ULL);
		break;
	case 'S':
		options.sweep = number_in("--sweep", argument, 0, MAX_SWEEP);
		break;
	case 'n':
		parse_shard(argument);
		break;
	case 'g':
		strings_add(&options.group_texts, argument);
		break;
	case 'G':
		strings_add(&options.group_files, argument);
		break;
	case 'c':
		options.compare = argument;
		break;
	case 'd':
		strings_add(&options.device_trees, argument);
		break;
	case 'p':
		options.programs = argument;
		break;
	case 'R':
		parse_require(argument);
		break;
	case 'r':
		options.results = argument;
		break;
	case 'v':
		options.verdicts = argument;
		break;
	case 't':
		options.timeout = number_in("--timeout", argument, 1, 1000000);
		break;
	case 'h':
		printf("Usage: %s [OPTION]...\n%s\nMachines: %s\n", program_invocation_short_name,
		       usage, machine_names(TEXT(512)));
		exit(EXIT_SUCCESS);
	case '?':
		die("see --help for the options");
	default:
		options.show_command |= option == 'C';
		options.list |= option == 'l';
		options.exhaustive |= option == 'x';
		options.cpu_wide |= option == 'w';
		options.fail_fast |= option == 'f';
	}
}

static void check_combination(void)
{
	bool own_kernel = options.kernel || options.kernel_tree;

	if (options.kernel && options.kernel_tree)
		die("give --kernel or --kernel-tree, not both");
	if (options.cpu_wide && !asking_user_groups())
		die("--cpu-wide goes with --group or --groups; the tests use both scopes");
	if (asking_user_groups() && (options.only.count || options.shards > 1))
		die("--group and --groups run instead of the tests, so take no --only or --shard");
	if (options.compare && options.nr_machines > 1)
		die("--compare takes one machine");
	if (options.compare && (options.results || options.verdicts || options.fail_fast))
		die("--compare takes no --results, --verdicts or --fail-fast");
	for (int i = 0; i < options.nr_machines; i++)
		if (!options.machines[i]->arch && (own_kernel || options.compare || options.append))
			die("--machine native tests the running kernel, and cannot boot another");
}

void options_parse(int argc, char *argv[])
{
	bool about_a_run = false;
	int option;

	/* First, so that a mistake in any other option stops a bisection too. */
	for (int i = 1; i < argc; i++)
		options.bisect |= !strcmp(argv[i], "--bisect");
	if (options.bisect)
		use_bisect_codes();

	while ((option = getopt_long(argc, argv, "h", known, NULL)) != -1) {
		if (option == 'b' && !options.bisect)
			die("write --bisect in full");
		parse_one(option, optarg);
		about_a_run |= option != 'd' && option != 'p';
	}
	if (options.device_trees.count && about_a_run)
		die("--dtb reads files and runs nothing, so takes no other option but --programs");
	while (options.device_trees.count && optind < argc)
		strings_add(&options.device_trees, argv[optind++]);
	if (optind < argc)
		die("unexpected argument '%s'; see --help", argv[optind]);

	if (!options.nr_machines)
		add_machine(
			machine_default(options.kernel || options.kernel_tree || options.compare));
	check_combination();
}

u64 default_timeout(u64 groups)
{
	/* A slow guest still asks 200 groups a second. */
	return DEFAULT_TIMEOUT + (groups > DEFAULT_SWEEP ? groups / 200 : 0);
}
