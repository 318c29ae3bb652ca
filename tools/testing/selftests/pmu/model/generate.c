// SPDX-License-Identifier: GPL-2.0-only
/* What the two generators share, and the systematic one. */
#include <assert.h>
#include <limits.h>

#include "model/generate.h"
#include "model/notation.h"
#include "model/solver.h"

/* Valid both as a period and as a frequency, even after the kernel has lowered its limit. */
#define SOME_PERIOD 100

#define SMALL_FIELD_BITS 5
#define MAX_RIVALS 4

struct walk {
	struct group group;
	u64 attributes;
	bool add_filters; /* to members that have no branch filter */
	void (*visit)(void *context, const struct group *group);
	void *context;
};

static void read_group(struct group *group, const struct pmu *kind, bool atom, const char *text)
{
	group_from_text(group, kind, text);
	if (atom)
		group_move_to_atom(group);
}

static void add_edges(struct generator *generator, bool atom)
{
	const struct pmu *pmu = generator->pmu, *kind = atom ? pmu->atom : pmu;

	for (const char *const *text = kind->edge_groups; *text; text++) {
		struct group *edge = &generator->edges[generator->nr_edges];
		struct solution solution;

		assert(generator->nr_edges < MAX_EDGE_GROUPS);
		read_group(edge, kind, atom, *text);
		solve(pmu, edge, &solution);
		/* CPUs of several sizes share these groups, and each takes as much as it can hold. */
		if (pmu->derive)
			edge->count = solution.undescribed ? 0 : solution.verdict.opened;
		if (!edge->count)
			continue;
		for_each_bit(rule, solution.rules_kept)
			generator->edges_at[rule] |= BIT(generator->nr_edges);
		for (int i = 0; i < edge->count; i++)
			generator->edge_filters |= edge->members[i].branch_filter;
		generator->nr_edges++;
	}
}

void generator_init(struct generator *generator, const struct pmu *pmu)
{
	int counters = count_bits(pmu_present(pmu));

	*generator = (struct generator){
		.pmu = pmu,
		.most_members = counters < MAX_RANDOM_MEMBERS ? MAX_RANDOM_MEMBERS : counters + 1,
	};
	while (pmu->rules[generator->nr_rules])
		generator->nr_rules++;
	while (pmu->fields[generator->nr_fields].name)
		generator->nr_fields++;
	while (pmu->counter_choices[generator->nr_choices].counters)
		generator->nr_choices++;
	while (pmu->equivalences && pmu->equivalences[generator->nr_equivalences].codes[0])
		generator->nr_equivalences++;
	add_edges(generator, false);
	if (pmu->atom)
		add_edges(generator, true);
	for (const char *const *text = pmu->rival_sets; text && *text; text++) {
		struct group set;

		group_from_text(&set, pmu, *text);
		for (int i = 0; i < set.count; i++)
			group_add(&generator->rivals, set.members[i]);
	}
}

u64 changeable_config(const struct member *member)
{
	static const u64 bits[NR_SOURCES] = {
		[SOURCE_RAW] = ~0ULL,
		[SOURCE_HARDWARE] = GENMASK_ULL(31, 0),
		[SOURCE_CACHE] = GENMASK_ULL(23, 0),
	};

	return bits[member->source];
}

void toggle_attribute(struct member *member, u64 flag)
{
	/* No kernel takes such a period for a frequency. */
	if (flag == MEMBER_FREQ && member->period > INT_MAX)
		member->period = SOME_PERIOD;
	if (flag == FLAG_PERIOD)
		member->period = member->period ? 0 : SOME_PERIOD;
	else if (flag == FLAG_SAMPLE_TYPE)
		member->sample_type ^= PERF_SAMPLE_IP;
	else if (flag == FLAG_BRANCH_STACK)
		member->branch_filter = member->branch_filter ? 0 : PERF_SAMPLE_BRANCH_ANY;
	else if (flag == MEMBER_ATOM)
		member->flags ^= member_is_core(member) ? MEMBER_ATOM : 0;
	else
		member->flags ^= flag & (ATTRIBUTES | MEMBER_PRECISE);
}

/* Visits the group as it has been changed, and puts the member back. */
static void visit_changed(struct walk *walk, struct member *member, const struct member *original)
{
	walk->visit(walk->context, &walk->group);
	*member = *original;
}

static void change_small_fields(const struct pmu *pmu, struct walk *walk, struct member *member)
{
	const struct member original = *member;

	for (const struct field *field = pmu->fields; field->name; field++) {
		if (field->rule_input != INPUT_CODE || count_bits(field->mask) > SMALL_FIELD_BITS)
			continue;
		for (u64 value = 0; value <= FIELD_GET(field->mask, ~0ULL); value++) {
			member->config = field_replace(original.config, field->mask, value);
			/* Changes of one bit have been made already. */
			if (count_bits(member->config ^ original.config) > 1)
				visit_changed(walk, member, &original);
		}
	}
	*member = original;
}

static void change_member(struct walk *walk, struct member *member)
{
	const struct member original = *member;

	for_each_bit(bit, changeable_config(&original)) {
		member->config ^= BIT(bit);
		visit_changed(walk, member, &original);
	}
	for_each_bit(bit, member_is_core(&original) ? ~0ULL : 0) {
		member->config1 ^= BIT(bit);
		visit_changed(walk, member, &original);
	}
	for_each_bit(bit, walk->attributes) {
		toggle_attribute(member, BIT(bit));
		visit_changed(walk, member, &original);
	}
	for_each_bit(bit, original.branch_filter || walk->add_filters ? BRANCH_FILTER_BITS : 0) {
		member->branch_filter ^= BIT(bit);
		visit_changed(walk, member, &original);
		member->branch_filter = BIT(bit);
		visit_changed(walk, member, &original);
	}
}

static void change_group(const struct pmu *pmu, struct walk *walk)
{
	struct group *group = &walk->group;
	struct member *last = &group->members[group->count - 1];

	walk->visit(walk->context, group);
	/* A change in the middle of a long group shows nothing that its ends do not. */
	change_member(walk, &group->members[0]);
	if (group->count > 1)
		change_member(walk, last);
	if (last->source == SOURCE_RAW)
		change_small_fields(pmu, walk, last);
	/* One member too many. */
	for (int i = 0, count = group->count; i < count; i++) {
		group_add(group, group->members[i]);
		walk->visit(walk->context, group);
		group->count--;
	}
}

static void visit_sequences(struct walk *walk, const struct group *rivals)
{
	for (int i = 0; i < rivals->count; i++) {
		group_add(&walk->group, rivals->members[i]);
		if (walk->group.count == MAX_RIVALS)
			walk->visit(walk->context, &walk->group);
		else
			visit_sequences(walk, rivals);
		walk->group.count--;
	}
}

static void visit_rivals(struct walk *walk, const struct pmu *kind, bool atom)
{
	struct group rivals;

	for (const char *const *text = kind->rival_sets; text && *text; text++) {
		read_group(&rivals, kind, atom, *text);
		walk->group = (struct group){};
		visit_sequences(walk, &rivals);
	}
}

void systematic_groups(const struct generator *generator,
		       void (*visit)(void *context, const struct group *group), void *context)
{
	struct walk walk = { .attributes = ATTRIBUTES, .visit = visit, .context = context };

	/* precise_ip is varied only where a rule reads it. */
	for (const struct rule *const *rule = generator->pmu->rules; *rule; rule++)
		if ((*rule)->test.rule_input == INPUT_FLAGS)
			walk.attributes |= (*rule)->test.mask & MEMBER_PRECISE;
	walk.attributes |= further_attributes(generator->pmu);
	/* Where a rule refuses every branch filter, no edge group has one to vary. */
	walk.add_filters = !generator->edge_filters;
	for (int cpu_wide = 0; cpu_wide <= 1; cpu_wide++) {
		for (int i = 0; i < generator->nr_edges; i++) {
			group_copy(&walk.group, &generator->edges[i]);
			walk.group.cpu_wide = cpu_wide;
			change_group(generator->pmu, &walk);
		}
	}
	visit_rivals(&walk, generator->pmu, false);
	if (generator->pmu->atom)
		visit_rivals(&walk, generator->pmu->atom, true);
}
