// SPDX-License-Identifier: GPL-2.0-only
/* Two groups run together if the hardware can count them together, and else never. */
#include "event_code_tests/power_events.h"
#include "lib/platform.h"
#include "lib/report.h"
#include "model/notation.h"
#include "schedule_tests/running.h"

#define MAX_MEMBERS 3
#define WATCH_SECONDS 0.002

/* The first group conflicts with the rival, and not with its twin. */
struct rivalry {
	const char *resource;
	const char *pmus;
	struct member first[MAX_MEMBERS], rival[MAX_MEMBERS], twin[MAX_MEMBERS];
};

/* clang-format off */
#define OVER_FIELD(name, where, base, one, other) \
	{ name, where, { RAW(EVENT_ON(1) | (base) | (one)) }, \
	  { RAW(EVENT_ON(2) | (base) | (other)) }, { RAW(EVENT_ON(2) | (base) | (one)) } }
#define ANY RAW(EVENT_ON(0))

static const struct rivalry rivalries[] = {
	{ "a counter", FROM_POWER9,
	  { RAW(EVENT_ON(3)) }, { RAW(EVENT_ON(3)) }, { RAW(EVENT_ON(4)) } },
	{ "four counters", FROM_POWER9,
	  { ANY, ANY, ANY }, { ANY, ANY }, { ANY, RAW(PMC5_INSTRUCTIONS), RAW(PMC6_CYCLES) } },
	/* The twin has the first group's counter too, and has to find its alternative. */
	{ "PMC5", FROM_POWER9,
	  { RAW(PMC5_INSTRUCTIONS | IFM(1)) }, { RAW(PMC5_INSTRUCTIONS | IFM(1)) },
	  { RAW(PMC5_INSTRUCTIONS) } },
	OVER_FIELD("radix_scope_qual", ON_POWER10, 0, RADIX_SCOPE(1), 0),
	OVER_FIELD("l2l3_sel", ON_POWER10, UNIT(6), L2L3_SEL(1), L2L3_SEL(2)),
	OVER_FIELD("cache_sel", FROM_POWER9, 0, CACHE_SEL(1), CACHE_SEL(2)),
	OVER_FIELD("sample_mode", FROM_POWER9, MARK, SAMPLE_MODE(1), SAMPLE_MODE(2)),
	OVER_FIELD("thresh_sel", FROM_POWER9, 0, THRESH_SEL(1), THRESH_SEL(2)),
	OVER_FIELD("thresh_ctl", FROM_POWER9, THRESH_SEL(1), THRESH_START(1), THRESH_STOP(1)),
	OVER_FIELD("thresh_cmp", ON_POWER9, THRESH_SEL(1), THRESH_CMP(1), THRESH_CMP(2)),
	{ "thresh_cmp", ON_POWER10,
	  { RAW(EVENT_ON(1) | THRESH_SEL(1), .config1 = 100) },
	  { RAW(EVENT_ON(2) | THRESH_SEL(1), .config1 = 200) },
	  { RAW(EVENT_ON(2) | THRESH_SEL(1), .config1 = 100) } },
};
/* clang-format on */

static const struct member on_pmc1[MAX_MEMBERS] = { RAW(EVENT_ON(1)) };
static const struct member on_pmc2[MAX_MEMBERS] = { RAW(EVENT_ON(2)) };

static struct session a, b;

static bool start(struct session *session, const struct member *members, u32 flags, bool cpu_wide)
{
	struct group group;

	group_from_list(&group, members, MAX_MEMBERS);
	group.cpu_wide = cpu_wide;
	group.members[0].flags |= flags;
	return allowed(&group) && group_start(session, &group);
}

static void finish_case(const char *what, const char *resource, const char *scope)
{
	session_close(&b);
	session_close(&a);
	conclude(text_add(TEXT(192), "%s%s (%s)", what, resource, scope));
}

static bool pair_failure(const char *what)
{
	return failure(&a.open, "%s %s", what, group_format(TEXT(512), &b.open));
}

/* How long each group ran within one span of time. */
struct shares {
	u64 span, a, b;
};

static void add_shares(struct shares *shares)
{
	struct reading a_before, b_before, a_after, b_after;

	/* a's readings enclose b's, so the span covers all that either ran. */
	member_read(&a, 0, &a_before);
	member_read(&b, 0, &b_before);
	spin(WATCH_SECONDS);
	member_read(&b, 0, &b_after);
	member_read(&a, 0, &a_after);
	shares->span += a_after.time_enabled - a_before.time_enabled;
	shares->a += a_after.time_running - a_before.time_running;
	shares->b += b_after.time_running - b_before.time_running;
}

/* Only groups that ran at the same time can have run for longer than the span between them. */
static bool overlapped(const struct shares *shares)
{
	return shares->a + shares->b > shares->span + shares->span / 100;
}

static void expect_together(void)
{
	for (double until = patience();;) {
		struct shares shares = {};

		add_shares(&shares);
		if (overlapped(&shares) ||
		    !(keep_waiting(until) || pair_failure("it never ran beside")))
			return;
	}
}

static void expect_turns(void)
{
	struct shares shares = {};
	double until = patience();

	do {
		add_shares(&shares);
	} while (!(shares.a && shares.b) && keep_waiting(until));
	if (overlapped(&shares))
		pair_failure("it ran at the same time as");
	else if (!shares.a || !shares.b)
		pair_failure("it did not take turns with");
}

static void expect_b_starved(void)
{
	struct shares shares = {};

	add_shares(&shares);
	if (shares.b)
		pair_failure("though pinned, it gave way to");
	else
		group_runs(&a);
}

static void expect_b_in_error(void)
{
	struct reading reading;

	if (member_read(&b, 0, &reading))
		pair_failure("beside it there is no error state for the pinned");
	else
		group_runs(&a);
}

static void check_rivalry(const struct rivalry *rivalry, bool cpu_wide)
{
	const char *scope = scope_name(cpu_wide), *resource = rivalry->resource;

	if (start(&a, rivalry->first, 0, cpu_wide) && start(&b, rivalry->twin, 0, cpu_wide))
		expect_together();
	finish_case("groups run together when they can share ", resource, scope);

	if (start(&a, rivalry->first, 0, cpu_wide) && start(&b, rivalry->rival, 0, cpu_wide))
		expect_turns();
	finish_case("groups take turns at ", resource, scope);

	if (start(&a, rivalry->first, MEMBER_PINNED, cpu_wide) &&
	    start(&b, rivalry->rival, 0, cpu_wide))
		expect_b_starved();
	finish_case("a pinned group starves its rival for ", resource, scope);

	if (start(&a, rivalry->first, MEMBER_PINNED, cpu_wide) &&
	    start(&b, rivalry->rival, MEMBER_PINNED, cpu_wide))
		expect_b_in_error();
	finish_case("a second pinned group goes to the error state over ", resource, scope);
}

static void check_exclusive(bool cpu_wide)
{
	if (start(&a, on_pmc1, MEMBER_EXCLUSIVE, cpu_wide) && start(&b, on_pmc2, 0, cpu_wide))
		expect_turns();
	finish_case("an exclusive group takes turns with a peer", "", scope_name(cpu_wide));

	if (start(&a, on_pmc1, MEMBER_PINNED | MEMBER_EXCLUSIVE, cpu_wide) &&
	    start(&b, on_pmc2, MEMBER_PINNED, cpu_wide))
		expect_b_in_error();
	finish_case("a pinned exclusive group keeps out a pinned peer", "", scope_name(cpu_wide));
}

static bool a_is_running(void)
{
	struct reading before, after;

	member_read(&a, 0, &before);
	spin(WATCH_SECONDS);
	member_read(&a, 0, &after);
	return after.time_running != before.time_running;
}

static void check_late_sibling(bool cpu_wide, int pmc, const char *name)
{
	/* The third member is checked without the second, which is disabled. */
	const struct member members[MAX_MEMBERS] = {
		RAW(EVENT_ON(1)),
		RAW(EVENT_ON(pmc), .flags = MEMBER_DISABLED),
		RAW(EVENT_ON(2)),
	};

	if (start(&a, members, 0, cpu_wide) && group_runs(&a)) {
		double until = patience();

		member_enable(&a, 1, true);
		if (pmc == 2 && a_is_running())
			failure(&a.open, "with member 2 enabled too, the group still ran");
		while (pmc != 2 && !a_is_running() &&
		       (keep_waiting(until) ||
			failure(&a.open, "with member 2 enabled too, it stopped")))
			;
	}
	finish_case(name, "", scope_name(cpu_wide));
}

static void check_ebb(void)
{
	static const struct member ebb[MAX_MEMBERS] = { RAW(EVENT_ON(2) | EBB) };

	/* Only the driver keeps these two apart: exclusive means nothing across scopes. */
	if (start(&a, on_pmc1, MEMBER_PINNED, true) && start(&b, ebb, EBB_LEADER, false))
		expect_b_in_error();
	finish_case("regression 10f8f96179ec: an EBB event never runs beside a pinned CPU event",
		    "", "both scopes");

	if (start(&a, on_pmc1, MEMBER_PINNED, true) && start(&b, on_pmc2, EBB_LEADER, false))
		group_runs(&b);
	finish_case("the same event without EBB does", "", "both scopes");
}

int main(void)
{
	const struct pmu *pmu = schedule_setup();
	int nr_rivalries = 0;

	for (size_t i = 0; i < ARRAY_SIZE(rivalries); i++)
		nr_rivalries += word_listed(rivalries[i].pmus, pmu->family);
	report_start(pmu->family, 2 * (4 * nr_rivalries + 4) + 2);

	for (int cpu_wide = 0; cpu_wide <= 1; cpu_wide++) {
		for (size_t i = 0; i < ARRAY_SIZE(rivalries); i++)
			if (word_listed(rivalries[i].pmus, pmu->family))
				check_rivalry(&rivalries[i], cpu_wide);
		check_exclusive(cpu_wide);
		check_late_sibling(cpu_wide, 2,
				   "enabling a sibling that does not fit stops its group");
		check_late_sibling(cpu_wide, 3, "enabling a sibling that fits does not");
	}
	check_ebb();
	report_finish();
}
