// SPDX-License-Identifier: GPL-2.0-only
/* pmu-group decode. */
#include "model/solver.h"
#include "pmu-group/arrange.h"
#include "pmu-group/catalog.h"
#include "pmu-group/input.h"
#include "pmu-group/options.h"

static void print_names(u64 code)
{
	const struct named_code *names;
	int count = catalog_names_of(code, &names);

	for (int i = 0; i < count; i++)
		printf("  name:     %s (%s)%s%s\n", names[i].name, names[i].source,
		       *names[i].text ? ": " : "", names[i].text);
}

/* Such as "config:8-11,22". */
static const char *describe_bits(struct text *text, enum word word, u64 mask)
{
	const char *before = word == WORD_CODE ? "config:" : "config1:";

	for (int low = next_bit(mask, 0), end; low < 64; low = next_bit(mask, end)) {
		end = next_bit(~mask, low);
		text_add(text, "%s%d", before, low);
		if (end - low > 1)
			text_add(text, "-%d", end - 1);
		before = ",";
	}
	return text->string;
}

static void print_field(enum word word, u64 mask, u64 bits, const char *name, const char *text)
{
	printf("  %-13s %-14s %-12s %s\n", name, describe_bits(TEXT(256), word, mask),
	       text_add(TEXT(24), "%#llx", FIELD_GET(mask, bits)), text);
}

static void print_fields(const u64 words[NR_WORDS])
{
	const enum word configs[] = { WORD_CODE, WORD_CONFIG1 };

	for (size_t i = 0; i < ARRAY_SIZE(configs); i++) {
		enum word word = configs[i];
		u64 stray = words[word];

		for (int low = 0; low < 64; low++) {
			for (const struct field *field = options.pmu->fields; field->name;
			     field++) {
				if (field->word != word || lowest_bit(field->mask) != low)
					continue;
				print_field(word, field->mask, words[word], field->name,
					    field->text ?: "the event's code");
				/* One without a text only spans the others. */
				stray &= field->text ? ~field->mask : ~0ULL;
			}
		}
		if (stray)
			printf("  set outside every field: %s\n",
			       describe_bits(TEXT(256), word, stray));
	}
}

static void print_counters(const struct demand *demand)
{
	for (int i = 0; i < demand->nr_ways; i++) {
		const struct way *way = &demand->ways[i];

		printf(i ? "; or" : "  counters:");
		for_each_bit(counter, way->counters)
			printf(" %s", options.pmu->counter_names[counter]);
		if (!way->counters)
			printf(" none");
		if (i)
			printf(" as 0x%llx", way->words[WORD_CODE]);
	}
	putchar('\n');
	for_each_bit(rule, demand->ways[0].shares)
		printf("  shares:   %s = %#llx\n", options.pmu->rules[rule]->name,
		       shared_value(options.pmu->rules[rule], demand->ways[0].words));
}

static bool decode_member(const struct typed_group *typed, int index)
{
	const struct member *member = &typed->group.members[index];
	struct group alone = { .count = 1, .cpu_wide = options.cpu_wide, .members = { *member } };
	struct solution solution;
	struct pool pool;
	u64 code;

	printf("%.*s on %s: ", SPAN_OF(typed, members[index]), options.pmu->name);
	if (!member_is_core(member)) {
		puts("outside the core PMU, so it needs no counter");
	} else if (!member_code(member, &code)) {
		puts("no code");
	} else {
		printf("0x%llx (%s)\n", code, member_origin(typed, index));
		pool_init(&pool, options.pmu, options.cpu_wide);
		pool_add(&pool, *member, NULL);
		print_names(code);
		print_fields(pool.events[0].demand.ways[0].words);
		print_counters(&pool.events[0].demand);
		pool_free(&pool);
	}
	solve(options.pmu, &alone, &solution);
	if (solution.rule)
		printf("  alone:    refused with %s: %s [%s]\n", errno_name(solution.verdict.error),
		       solution_explain(TEXT(EXPLANATION_SIZE), options.pmu, &alone, &solution),
		       solution.rule->name);
	return !solution.rule;
}

static void decode_group(void *context, const struct typed_group *typed)
{
	enum status *status = context;

	for (int i = 0; i < typed->group.count; i++)
		if (!decode_member(typed, i))
			*status = STATUS_REFUSED;
}

enum status decode_command(void)
{
	enum status status = STATUS_ACCEPTED;

	input_read(decode_group, &status);
	return status;
}
