// SPDX-License-Identifier: GPL-2.0-only
/*
 * A record may say where a PMU's counters lie. The test then counts in the hardware's place, and so
 * knows exactly what each event must read. This shows the driver's arithmetic, and that it gives each
 * event a counter of its own. It cannot show that the driver starts and stops the real counters.
 */
#include "device-tests/device_laws.h"
#include "device-tests/registers.h"
#include "lib/named_events.h"
#include "lib/omissions.h"

/* Counter N counts N + 1 times this, so a count tells which counter it came from. */
#define STEP 1000

#define QUARTERS_TO_COUNT 6

static bool selectors_name(const struct target *target, const struct pool *pool, int counter,
			   struct member event)
{
	const struct group alone = group_of(event);

	for (u64 i = 0; i < pool->described->nr_selectors; i++) {
		const struct selector *selector = &pool->described->selectors[i];
		u64 asked = get_field(target->name, &event, selector->field);
		u64 held = register_get(&selector->registers, counter);

		if (!expect(held == asked, &alone, WRONG_SELECTOR,
			    "counter %d is set to count %s=%#llx, not %#llx", counter,
			    selector->field, held, asked))
			return false;
	}
	return true;
}

static void clear_counters(const struct pool *pool)
{
	for (int i = 0; i < pool->nr_counters; i++)
		register_set(&pool->described->counters, i, 0);
}

/* The @events are running, as singles or as the group of sessions[0]. Each is read only once. */
static bool have_own_counters(const struct target *target, const struct pool *pool,
			      const struct group *events, bool as_group)
{
	u64 step = STEP * pool->described->scale, taken = 0;

	for (int i = 0; i < pool->nr_counters; i++)
		counter_add(pool, i, STEP * (i + 1ULL));
	for (int i = 0; i < events->count; i++) {
		u64 count = as_group ? count_of(sessions, i) : count_of(&singles[i], 0);
		u64 counter = count / step - 1;
		const struct group shown = as_group ? *events : group_of(events->members[i]);

		if (!expect(count % step == 0 && counter < (u64)pool->nr_counters, &shown,
			    WRONG_COUNT, "event %d reads %llu, which no counter has counted", i + 1,
			    count) ||
		    !expect(!(taken & BIT(counter)), &shown, WRONG_COUNT,
			    "event %d reads counter %llu, as an earlier one does", i + 1,
			    counter) ||
		    !selectors_name(target, pool, (int)counter, events->members[i]))
			return false;
		taken |= BIT(counter);
	}
	return true;
}

/* The second round gives each counter another event, which must replace the first in full. */
static void each_event_has_own_counter(const struct target *target, const struct pool *pool)
{
	struct group events = { .cpu_wide = true };

	add_pool_events(&events, pool, pool->nr_counters);
	clear_counters(pool);
	events.count = singles_start(&events);
	if (!events.count || !have_own_counters(target, pool, &events, false))
		return;
	singles_close();

	group_reverse(&events);
	clear_counters(pool);
	/* If the group is refused or does not run, device_capacity_test says so. */
	if (session_ask(sessions, &events).error)
		return;
	member_enable(sessions, 0, true);
	if (is_counting(sessions, 0))
		have_own_counters(target, pool, &events, true);
}

static bool has_counted(const struct pool *pool, u64 amount, enum symptom symptom, const char *when)
{
	u64 count = count_of(sessions, 0), wanted = amount * pool->described->scale;

	return expect(count == wanted, &sessions->open, symptom, "%s it reads %llu, not %llu", when,
		      count, wanted);
}

/* Starts the pool's first event. Returns false if its first count is wrong, which the first law says. */
static bool start_counting(const struct pool *pool)
{
	clear_counters(pool);
	single_start(sessions, pool->events[0]);
	counters_add(pool, STEP);
	if (count_of(sessions, 0) == STEP * pool->described->scale)
		return true;
	leave_out_group("even its first count is wrong, as an earlier case says");
	return false;
}

static void count_is_exact(const struct target *target, const struct pool *pool)
{
	(void)target;
	if (!start_counting(pool) || !has_counted(pool, STEP, WRONG_COUNT, "the second time"))
		return;
	counters_add(pool, STEP);
	member_enable(sessions, 0, false);
	counters_add(pool, STEP);
	if (!has_counted(pool, 2 * STEP, WRONG_COUNT, "once it is disabled"))
		return;
	member_enable(sessions, 0, true);
	counters_add(pool, STEP);
	has_counted(pool, 3 * STEP, WRONG_AFTER_RESTART, "once it is enabled again");
}

static u64 quarter_of_range(const struct pool *pool)
{
	return pool->described->counters.mask / 4 + 1;
}

static void wrap_between_reads_is_counted(const struct target *target, const struct pool *pool)
{
	u64 total = STEP;

	(void)target;
	if (!start_counting(pool))
		return;
	for (int i = 0; i < QUARTERS_TO_COUNT; i++) {
		counters_add(pool, quarter_of_range(pool));
		total += quarter_of_range(pool);
		if (!has_counted(pool, total, WRONG_COUNT, "after a further quarter of its range"))
			return;
	}
}

static bool has_overflow_interrupt(const struct target *target, const struct pool *pool)
{
	return has_plain_counters(target, pool) && pool->described->nr_overflow_flags;
}

/* Makes the first counter count until it holds @value, and returns how much that was. */
static u64 count_up_to(const struct pool *pool, u64 value)
{
	const struct register_array *counters = &pool->described->counters;
	u64 amount = (value - register_get(counters, 0)) & counters->mask;

	counter_add(pool, 0, amount);
	return amount;
}

/*
 * More than the counter's whole range passes between two reads, so the count is right only if the
 * handler has read it too. That may set the counter to half its range, and it must not wrap again.
 */
static void interrupt_extends_counter(const struct target *target, const struct pool *pool)
{
	u64 quarter = quarter_of_range(pool), total = STEP;

	if (!start_counting(pool))
		return;
	total += count_up_to(pool, quarter);
	if (count_of(sessions, 0) != total * pool->described->scale) {
		leave_out_group(
			"it is not on the first counter, or loses a wrap without an interrupt");
		return;
	}
	total += count_up_to(pool, STEP);
	if (!expect(signal_overflow(target, pool), &sessions->open, WRONG_COUNT,
		    "the kernel does not take its interrupt"))
		return;
	counter_add(pool, 0, quarter + quarter / 2);
	total += quarter + quarter / 2;
	has_counted(pool, total, WRONG_COUNT, "after the interrupt of an overflow");
}

static const struct device_law laws[] = {
	{ "each event reads a counter of its own, which is set to count it",
	  .check_pool = each_event_has_own_counter, .needs = has_counters },
	{ "a count is exact through reads, a stop and a new start", .check_pool = count_is_exact,
	  .needs = has_plain_counters },
	{ "a counter that wraps between two reads loses nothing",
	  .check_pool = wrap_between_reads_is_counted, .needs = has_plain_counters },
	{ "with its interrupt, a counter counts beyond its range",
	  .check_pool = interrupt_extends_counter, .needs = has_overflow_interrupt },
};

int main(void)
{
	struct omission unplaced = { .reason =
					     "the counts of PMUs whose records place no counter" };
	int cases = device_laws_plan(laws, ARRAY_SIZE(laws));

	for_each_target(target) {
		bool is_placed = false;

		for_each_pool(pool, target)
			is_placed = is_placed || has_counters(target, pool);
		if (!is_placed && !target->problem[0])
			omit(&unplaced, 1, target->described.record);
	}
	device_report_start(cases);
	report_omission(&unplaced);
	device_laws_check(laws, ARRAY_SIZE(laws));
	device_report_finish();
}
